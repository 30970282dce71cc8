"""What every bet and system is worth in a scenario, kept ready so that a drag only has to solve."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine import Dice, Rule
from engine.analysis import mean_wagered
from engine.games import CATALOGUE, STRATEGIES
from engine.solver import HARDLY_EVER, BatchSolver, build_chain

from ...scenario import Scenario, Schema

LISTED = (*CATALOGUE, *STRATEGIES)


class Standing(NamedTuple):
    value: float
    """The player's mean gain: per bet made or, for a system, per unit wagered."""
    missing: str = ""
    """Why there is no value, if there is none."""


NO_FACES, ENDLESS = Standing(0, "no faces"), Standing(0, "endless")


@dataclass(frozen=True)
class _House:
    """All that stays the same through a drag."""

    terms: Scenario
    faces: object
    like: Dice = field(compare=False)


@lru_cache(maxsize=8)
def _solver(house: _House) -> tuple[BatchSolver, dict[str, Rule]]:
    """For the bets and systems that such dice can settle."""
    rules = {name: house.terms.rule(name) for name in LISTED}
    if house.faces is None:
        rules = {name: rule for name, rule in rules.items() if not build_chain(rule, Dice.fair()).needs_faces}
    return BatchSolver(rules, house.like), rules


@lru_cache(maxsize=8)
def _standings(terms: Scenario, dice: Dice) -> dict[str, Standing]:
    solver, rules = _solver(_House(terms, dice.faces, dice))
    found = dict.fromkeys(LISTED, NO_FACES)
    for name, (value, settles) in solver.worth(dice).items():
        wagered = mean_wagered(rules[name], dice) if name in STRATEGIES else 1
        sound = settles >= HARDLY_EVER and wagered and math.isfinite(wagered)
        found[name] = Standing(value / wagered) if sound and wagered else ENDLESS
    return found


def standings(scenario: Scenario) -> tuple[dict[str, Standing], dict[str, Standing]]:
    """Under these dice, and under the fair or the pinned ones."""
    terms = {name: text for name, text in scenario.query.items() if name in _term_names(scenario.schema)}
    house = Scenario(scenario.schema, terms)
    return _standings(house, scenario.dice("pass")), _standings(house, scenario.ghost_dice("pass"))


@lru_cache(maxsize=1)
def _term_names(schema: Schema) -> frozenset[str]:
    return frozenset(term.field.name for name in LISTED for term in schema.game(name).terms)
