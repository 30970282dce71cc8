"""The nights that a scenario stands for. Several figures show each one, so the latest are remembered."""

from fractions import Fraction
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached

from engine import Dice, InputError, Rule
from engine.games import PROGRESSIONS
from engine.ruin import BankrollSpec, Night, long_run, play_night, read_spec

from ... import formats
from ...scenario import GameEntry, Scenario
from . import fields as f

LONGEST_COURSE = 2000
CACHE_BYTES = 64 * 2**20
LEAST_BYTES = 2**20  # an entry also keeps its rule and its dice alive


def _bytes(night: Night | str) -> int:
    arrays = 0 if isinstance(night, str) else 3 * night.amounts.nbytes + night.samples.nbytes
    return min(CACHE_BYTES, LEAST_BYTES + arrays)


@cached(LRUCache(CACHE_BYTES, _bytes), lock=Lock())
def _night_or_reason(rule: Rule, dice: Dice, spec: BankrollSpec) -> Night | str:
    """A refusal can take as long to find as an answer."""
    try:
        return play_night(rule, dice, spec)
    except InputError as error:
        return str(error)


def _played(rule: Rule, dice: Dice, spec: BankrollSpec) -> Night:
    if isinstance(found := _night_or_reason(rule, dice, spec), str):
        raise InputError(found)
    return found


remembered_long_run = lru_cache(maxsize=8)(long_run)


def takes_the_stake(game: GameEntry) -> bool:
    """The stake multiplies a game's pays, unless it is played for money that its own terms set."""
    return game.staked or not game.terms


@lru_cache(maxsize=8)
def spec_for(scenario: Scenario, play: str) -> BankrollSpec:
    stake = scenario[f.STAKE] if takes_the_stake(scenario.entry(play)) else 1
    stops, table = (scenario[f.GOAL], scenario[f.ROLLS]), (scenario[f.TABLE_MAX], scenario[f.CHIP])
    return read_spec(scenario[f.START], stake, *stops, scenario[f.PROGRESSION], *table)


def night(scenario: Scenario, play: str, spec: BankrollSpec | None = None) -> Night:
    return _played(scenario.rule(play), scenario.dice(play), spec or spec_for(scenario, play))


def ghost_night(scenario: Scenario, play: str, spec: BankrollSpec | None = None) -> Night | None:
    """None if the pinned or the fair dice allow no night."""
    try:
        return _played(scenario.rule(play), scenario.ghost_dice(play), spec or spec_for(scenario, play))
    except InputError:
        return None


def course_spec(scenario: Scenario, play: str) -> BankrollSpec:
    """With no last roll, a night is followed to a little past its mean length.

    That is the ghost's length unless this night is far from it, so that the axis holds still in a drag.
    """
    if (spec := spec_for(scenario, play)).rolls is not None:
        return spec
    rolls, ghost = night(scenario, play).mean_rolls, ghost_night(scenario, play)
    if ghost and ghost.mean_rolls / 8 < rolls < 3 * ghost.mean_rolls:
        rolls = ghost.mean_rolls
    rolls = min(LONGEST_COURSE, max(10, rolls))
    return spec._replace(rolls=round(formats.round_up(rolls, (1, 2, 4, 6, 10))))


def outcomes(scenario: Scenario) -> dict[str, Night | InputError]:
    """For each way to play, its night or the reason that it has none."""
    found: dict[str, Night | InputError] = {}
    for play in scenario[f.PLAY]:
        try:
            found[play] = night(scenario, play)
        except InputError as error:
            found[play] = error
    return found


def leading(scenario: Scenario) -> str:
    """The first way to play that has a night."""
    titles: dict[str, list[str]] = {}
    for play in scenario[f.PLAY]:
        try:
            night(scenario, play)
        except InputError as error:
            titles.setdefault(str(error), []).append(scenario.title(play))
        else:
            return play
    raise InputError(" ".join(f"{formats.listing(names)}: {reason}" for reason, names in titles.items()))


def title(scenario: Scenario, play: str) -> str:
    system = scenario[f.PROGRESSION]
    return scenario.title(play) + ("" if system == "flat" else f", {PROGRESSIONS[system].title}")


def money(amount: float | Fraction) -> str:
    return formats.short(float(amount), 12)


def margin(night: Night, chance: float) -> str:
    """Two standard errors, in points."""
    return f"± {formats.number(200 * night.error(chance), 2)}"


def chance_of(night: Night, chance: float) -> str:
    return f"{formats.percent(chance, 3)} {margin(night, chance)}" if night.nights else formats.chance(chance)


def method(night: Night) -> str:
    return f"{night.nights:,} simulated" if night.nights else "exact"
