"""What every bet and system is worth in a scenario, kept ready so that a drag only has to solve."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine import Dice, InputError, Rule
from engine.analysis import Systems
from engine.games import CATALOGUE, STRATEGIES
from engine.solver import HARDLY_EVER, BatchSolver, build_chain

from ...scenario import Scenario, Schema

LISTED = (*CATALOGUE, *STRATEGIES)


class Standing(NamedTuple):
    value: float
    """The player's mean gain: per bet made or, for a system, per unit wagered."""
    missing: str = ""
    """Why there is no edge, if there is none. The value then only says who gains."""


NO_FACES, ENDLESS = Standing(0, "no faces"), Standing(0, "endless")

Standings = dict[str, Standing]


@dataclass(frozen=True)
class _House:
    """All that stays the same through a drag."""

    terms: Scenario
    faces: object
    like: Dice = field(compare=False)


def _totals_will_do(rule: Rule, totals: Dice) -> bool:
    """A refusal is not cached, so what is already known from fair dice is asked first."""
    try:
        return not any(build_chain(rule, dice).needs_faces for dice in (Dice.fair(), totals))
    except InputError:
        return False


@lru_cache(maxsize=8)
def _bet_solver(house: _House) -> BatchSolver:
    """For the bets that such dice can settle."""
    rules = {name: house.terms.rule(name) for name in CATALOGUE}
    if house.faces is None:
        rules = {name: rule for name, rule in rules.items() if _totals_will_do(rule, house.like)}
    return BatchSolver(rules, house.like)


@lru_cache(maxsize=32)
def bets(terms: Scenario, dice: Dice) -> Standings:
    worth = _bet_solver(_House(terms, dice.faces, dice)).worth(dice)
    found = {name: Standing(value) if settles >= HARDLY_EVER else ENDLESS for name, (value, settles) in worth.items()}
    return dict.fromkeys(CATALOGUE, NO_FACES) | found


@lru_cache(maxsize=8)
def _system_solver(terms: Scenario) -> Systems:
    return Systems({name: terms.rule(name) for name in STRATEGIES})


@lru_cache(maxsize=32)
def bets_and_systems(terms: Scenario, dice: Dice) -> Standings:
    found = dict(bets(terms, dice))
    for name, (gain, wagered) in _system_solver(terms).action(dice).items():
        endless = ENDLESS._replace(value=math.copysign(1e-9, gain) if gain else 0)
        found[name] = Standing(gain / wagered) if 0 < wagered < math.inf else endless
    return found


def standings(scenario: Scenario, of: Callable[[Scenario, Dice], Standings]) -> tuple[Standings, Standings]:
    """Under these dice, and under the fair or the pinned ones."""
    terms = {name: text for name, text in scenario.query.items() if name in _term_names(scenario.schema)}
    house = Scenario(scenario.schema, terms)
    return of(house, scenario.dice("pass")), of(house, scenario.ghost_dice("pass"))


@lru_cache(maxsize=1)
def _term_names(schema: Schema) -> frozenset[str]:
    return frozenset(term.field.name for name in LISTED for term in schema.game(name).terms)
