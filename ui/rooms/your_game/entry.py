"""A script in the scenario: its text, the loadings of its dice, and its entry in the registry of games."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import cycle
from urllib.parse import quote_plus

from engine import Die, Game, InputError
from engine.inputs import quoted
from engine.script import MAX_LENGTH, ScriptError, sample
from engine.solver import build_chain

from ...scenario import Changes, Constraint, DiceSet, DieField, Field, GameEntry, Scenario, field, locks_field, text
from ..common import CRAPS

NAME = "script"
MAX_IN_LINK = 3 * MAX_LENGTH
COLOURS = ("first", "second", "green", "red", "blue")


def _read_script(typed: str) -> str:
    """Any text that a link can hold. A broken script is kept too, so that nothing typed is lost."""
    if len(typed) > MAX_LENGTH:
        raise InputError(f"The script has {len(typed):,} characters, and the limit is {MAX_LENGTH:,}.")
    if len(quote_plus(typed, errors="replace")) > MAX_IN_LINK:
        raise InputError(f"The script takes over {MAX_IN_LINK:,} characters in a link, which is the limit.")
    return re.sub(r"\r\n?", "\n", typed)


GAME = Field("game", sample("pig"), _read_script)
LAST_GOOD = Field("last_good", "", _read_script)
"""While `game` cannot be run, the text whose answer stays on its page."""


def _variable(name: str) -> str:
    if not name.isidentifier():
        raise InputError(f"A script's die goes by its variable, as in die.red, and not by {quoted(name)}.")
    return name


@lru_cache(maxsize=64)
def _weights(name: str) -> Field[Die | None]:
    def read(typed: str) -> Die:
        return text.read_die(typed, 2, 100)

    return field.optional(f"die.{_variable(name)}", read, lambda die: text.joined(die.weights), of_dice=True)


@lru_cache(maxsize=64)
def _locks(name: str) -> Field[tuple[int, ...]]:
    return locks_field(f"locked.{_variable(name)}")


FAMILIES = {"die": _weights, "locked": _locks}


@lru_cache(maxsize=16)
def _parsed(source: str) -> Game | ScriptError:
    try:
        return Game(source)
    except ScriptError as error:
        return error.with_traceback(None)


def parsed(source: str) -> Game:
    game = _parsed(source)
    if isinstance(game, ScriptError):
        raise ScriptError(*game.args)
    return game


@lru_cache(maxsize=16)
def declared_dice(game: Game) -> DiceSet:
    """A die that is named for a colour has that colour."""
    if not game.names:
        return CRAPS
    spare = cycle([colour for colour in COLOURS if colour not in game.names] or COLOURS)
    each = (
        DieField(name, name if name in COLOURS else next(spare), _weights(name), _locks(name), declared=die)
        for name, die in zip(game.names, game.dice, strict=True)
    )
    return DiceSet(NAME, tuple(each))


def _dice_set(scenario: Scenario) -> DiceSet:
    """While the text cannot even be read, the sliders are those of the last good one."""
    try:
        return declared_dice(parsed(scenario[GAME]))
    except ScriptError:
        if not scenario[LAST_GOOD]:
            raise
    return declared_dice(parsed(scenario[LAST_GOOD]))


def _rule(scenario: Scenario) -> Game:
    """The script, once it is known that no roll can make it go wrong."""
    game = parsed(scenario[GAME])
    build_chain(game, scenario.dice(NAME))
    return game


def _title(scenario: Scenario) -> str:
    game = _parsed(scenario[GAME])
    return game.title if isinstance(game, Game) else SCRIPT.title


def unloading(scenario: Scenario) -> dict[str, str]:
    """The changes that drop every loading and lock of a script's dice."""
    return {name: "" for name in scenario.query if name.partition(".")[0] in FAMILIES}


def _redeclared(before: Scenario, after: Scenario, changes: Changes) -> Changes:
    """A die whose declaration is edited is as it is now declared, whatever its sliders said."""
    loaded = unloading(before).keys() - changes.keys()
    if loaded:
        with suppress(ScriptError):
            now = declared_dice(parsed(after[GAME])).each
            kept = {it.name for die in _dice_set(before).each if die in now for it in die.fields}
            return dict.fromkeys(loaded - kept, "")
    return {}


SCRIPT = GameEntry(
    NAME,
    "Your script",
    "Your own",
    "The game that is written on the page “Your game”.",
    _rule,
    _dice_set,
    staked=False,
    keywords=("custom", "code", "program"),
    page="your-game",
    chosen_by="",
    own_title=_title,
)
CONSTRAINTS = (Constraint((GAME,), _redeclared),)
