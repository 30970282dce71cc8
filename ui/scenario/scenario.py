"""A checked, immutable set of choices, and the dice and rules that they stand for."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from engine import Dice, InputError, Rule
from engine.inputs import quoted

from . import text
from .dice import Changes, DiceSet
from .entry import GameEntry
from .field import Field, RetiredTextError

T = TypeVar("T")

FAIR = "fair"
PIN = Field("pin", "", str.strip)
"""The dice kept as A, written as `Scenario.dice_text` writes them."""


class Constraint(NamedTuple):
    """What must hold between fields. `keep` is called when any of them has changed."""

    fields: tuple[Field[Any], ...]
    keep: Callable[["Scenario", "Scenario", Changes], Changes | None]
    """Takes the scenario before, the one after and the changes asked for. Raises InputError, or gives more changes."""
    families: tuple[str, ...] = ()

    def among(self, names: Iterable[str]) -> list[str]:
        """Those of these fields that it is about."""
        own = {field.name for field in self.fields}
        return [name for name in names if name in own or name.partition(".")[0] in self.families]


@dataclass(frozen=True, eq=False)
class Schema:
    """Every field and game that there is."""

    fields: Mapping[str, Field[Any]]
    families: Mapping[str, Callable[[str], Field[Any]]]
    """Fields such as `die.red`: by the part before the dot, what makes the field from the part after it."""
    games: Mapping[str, GameEntry]
    constraints: tuple[Constraint, ...]

    def field(self, name: str) -> Field[Any]:
        if name in self.fields:
            return self.fields[name]
        family, dot, member = name.partition(".")
        if dot and family in self.families:
            return self.families[family](member)
        if dot and family in self.games:
            terms = ", ".join(term.field.name for term in self.games[family].terms) or "none"
            raise InputError(f"{self.games[family].title} has no term {quoted(member)}; it has {terms}.")
        raise InputError(f"There is no such parameter.{_suggestion(name, self.fields)}")

    def game(self, name: str) -> GameEntry:
        if name not in self.games:
            raise InputError(f"There is no game called {quoted(name)}.{_suggestion(name, self.games)}")
        return self.games[name]


def _suggestion(name: str, names: Iterable[str]) -> str:
    return "".join(f" Did you mean {close}?" for close in get_close_matches(name[:40].lower(), list(names), 1, 0.8))


class Scenario:
    """`query` holds the canonical text of every field that is not at its default."""

    def __init__(self, schema: Schema, query: Changes | None = None) -> None:
        self.schema = schema
        self.query = dict(sorted((query or {}).items()))
        self._dice: dict[str, Dice] = {}
        self._rules: dict[str, Rule] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.query == other.query

    def __hash__(self) -> int:
        return hash(tuple(self.query.items()))

    def __repr__(self) -> str:
        return f"Scenario({self.query})"

    def text(self, field: Field[Any]) -> str:
        return self.query.get(field.name, field.default)

    def __getitem__(self, field: Field[T]) -> T:
        return _read(field, self.text(field))

    def changed(self, changes: Changes) -> "Scenario":
        """Raises InputError, and changes nothing, if anything is wrong."""
        after = self._with(changes)
        touched = {name for name, _ in self.query.items() ^ after.query.items()}
        for constraint in self.schema.constraints:
            if constraint.among(touched) and (more := constraint.keep(self, after, changes)):
                after = after._with(more)
        return after

    def _with(self, changes: Changes) -> "Scenario":
        query = dict(self.query)
        for name, value in changes.items():
            field = self.schema.field(name)
            query[name] = _canonical(field, value)
            if field.names_games:
                for game in text.items(query[name]) if isinstance(_read(field, value), tuple) else [query[name]]:
                    self.schema.game(game)
            if query[name] == field.default:
                del query[name]
        return Scenario(self.schema, query)

    def salvaged(self, link: Changes) -> tuple["Scenario", list[str]]:
        """The scenario of a link, less whatever is wrong in it, and a message for each such thing."""
        sound, problems = dict(link), []

        def drop(names: list[str], error: InputError) -> None:
            problems.append(f"The link's {', '.join(map(quoted, names))} was not used. {error}")
            for name in names:
                del sound[name]

        for name, value in link.items():
            try:
                self._with({name: value})
            except RetiredTextError as error:
                sound[name] = error.meant
                problems.append(f"The link's {quoted(name)} was read as {quoted(error.meant)}. {error}")
            except InputError as error:
                drop([name], error)
        for constraint in self.schema.constraints:
            if given := constraint.among(sound):
                try:
                    constraint.keep(self, self._with(sound), sound)
                except InputError as error:
                    drop(given, error)
        return self.changed(sound), problems

    def entry(self, game: str) -> GameEntry:
        entry = self.schema.game(game)
        return replace(entry, staked=entry.own_staked(self)) if entry.own_staked else entry

    def title(self, game: str) -> str:
        entry = self.schema.game(game)
        return entry.own_title(self) if entry.own_title else entry.title

    def rule(self, game: str) -> Rule:
        if game not in self._rules:
            self._rules[game] = self.schema.game(game).rule(self)
        return self._rules[game]

    def dice_set(self, game: str) -> DiceSet:
        return self.schema.game(game).dice_set(self)

    def dice(self, game: str) -> Dice:
        dice_set = self.dice_set(game)
        if dice_set.name not in self._dice:
            self._dice[dice_set.name] = dice_set.dice(self)
        return self._dice[dice_set.name]

    def usual_dice(self, game: str) -> Dice:
        """Fair dice of the sizes in force."""
        return self.dice_set(game).usual(self)

    def loading(self, game: str, dice: Dice, unlock: bool = False) -> dict[str, str]:
        """The changes that put these dice in force. A lock that they would break is opened, or else refuses them."""
        return self.dice_set(game).loading(self, dice, unlock)

    @cached_property
    def dice_text(self) -> str:
        """All that says how the dice are loaded, as one text."""
        loaded = {name: value for name, value in self.query.items() if self.schema.field(name).of_dice}
        return urlencode(loaded, safe=",/") or FAIR

    def dice_changes(self, dice_text: str) -> dict[str, str]:
        """The changes that put back the dice of a `dice_text`."""
        fields = {name: self.schema.field(name) for name in self.query}
        wanted = {} if dice_text == FAIR else dict(parse_qsl(dice_text))
        if dice_text != FAIR and not (wanted and all(self.schema.field(name).of_dice for name in wanted)):
            raise InputError(f"A pin holds dice, as in first=1,2,3,4,5,6, and not {quoted(dice_text)}.")
        return {name: field.default for name, field in fields.items() if field.of_dice} | wanted

    @cached_property
    def pinned(self) -> "Scenario | None":
        """This scenario with the dice that were pinned as A."""
        return self.changed(self.dice_changes(self[PIN]) | {PIN.name: ""}) if self[PIN] else None

    def ghost_dice(self, game: str) -> Dice:
        """What every figure is compared with: the pinned dice, which may be of another size, or the usual ones."""
        return self.pinned.dice(game) if self.pinned else self.usual_dice(game)

    @property
    def ghost_name(self) -> str:
        return "pinned A" if self[PIN] else "fair dice"


@lru_cache(maxsize=512)
def _read(field: Field[Any], value: str) -> Any:
    return field.read(value)


def _canonical(field: Field[Any], value: str) -> str:
    written = field.write(_read(field, value))
    _read(field, written)  # what cannot be read back must not reach a link
    return written
