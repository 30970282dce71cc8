"""The nights that a scenario stands for. Several figures show each one, so the latest are remembered."""

import math
from functools import lru_cache

from engine import InputError
from engine.ruin import BankrollSpec, Night, play_night, read_spec

from ... import formats
from ...scenario import Scenario
from . import fields as f

LONGEST_COURSE = 2000

_remembered = lru_cache(maxsize=32)(play_night)


def spec_for(scenario: Scenario, play: str) -> BankrollSpec:
    """A game that is played for amounts of its own has no use for the stake."""
    stake = scenario[f.STAKE] if scenario.entry(play).staked else 1
    limits = (scenario[field] for field in (f.GOAL, f.ROLLS, f.PROGRESSION, f.TABLE_MAX, f.CHIP))
    return read_spec(scenario[f.START], stake, *limits)


def night(scenario: Scenario, play: str, spec: BankrollSpec | None = None) -> Night:
    return _remembered(scenario.rule(play), scenario.dice(play), spec or spec_for(scenario, play))


def ghost_night(scenario: Scenario, play: str) -> Night | None:
    """None if the pinned or the fair dice allow no night."""
    try:
        return _remembered(scenario.rule(play), scenario.ghost_dice(play), spec_for(scenario, play))
    except InputError:
        return None


def course(scenario: Scenario, play: str) -> Night:
    """The night whose bankroll is followed over time. With no last roll, it is cut off a little after its mean."""
    spec = spec_for(scenario, play)
    if spec.rolls is None:
        rolls = min(LONGEST_COURSE, max(10, night(scenario, play).mean_rolls))
        power = 10 ** int(math.log10(rolls))
        spec = spec._replace(rolls=next(step * power for step in (1, 2, 4, 6, 10) if step * power >= rolls))
    return night(scenario, play, spec)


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
    reasons = {}
    for play in scenario[f.PLAY]:
        try:
            night(scenario, play)
        except InputError as error:
            reasons[scenario.title(play)] = str(error)
        else:
            return play
    if len(set(reasons.values())) == 1:
        raise InputError(f"{formats.listing(reasons)}: {reasons.popitem()[1]}")
    raise InputError(" ".join(f"{title}: {reason}" for title, reason in reasons.items()))


def money(amount: float) -> str:
    return formats.short(float(amount), 12)


def chance_of(night: Night, chance: float) -> str:
    """With two standard errors, if it is simulated."""
    if not night.nights:
        return formats.chance(chance)
    return f"{formats.percent(chance, 3)} ± {formats.number(200 * night.error(chance), 2)}"


def method(night: Night) -> str:
    return f"{night.nights:,} simulated nights" if night.nights else "exact"
