"""What every bet is worth in a scenario, kept ready so that a drag only has to solve."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine import Dice
from engine.games.catalogue import CATALOGUE, Entry
from engine.solver.batch import BatchSolver, Worth
from engine.solver.chain import build_chain

from ..scenario.scenario import Scenario

_built: deque[object] = deque(maxlen=4)
"""The faces for which the large bets have been charted. Until then views leave them out rather than wait."""


class Line(NamedTuple):
    entry: Entry
    now: Worth | None
    fair: Worth | None
    missing: str
    """Why there is no worth, if there is none."""


@dataclass(frozen=True)
class _Table:
    """All that stays the same through a drag."""

    terms: Scenario
    faces: object
    hurry: bool
    like: Dice = field(compare=False)


def waiting(dice: Dice) -> bool:
    return dice.faces not in _built


def build_large_bets(scenario: Scenario) -> None:
    _lines(scenario, hurry=False)
    _built.append(scenario.craps.faces)


@lru_cache(maxsize=16)
def _bets(table: _Table) -> tuple[BatchSolver, dict[str, Worth]]:
    """The bets that these dice can answer, and what every bet is worth on fair dice."""
    rules = {name: table.terms.bet(name) for name, entry in CATALOGUE.items() if not (table.hurry and entry.large)}
    fair = table.terms.fair("pass")
    usual = BatchSolver(rules, fair)
    if table.faces == fair.faces:
        return usual, usual.worth(fair)
    known = {name: rule for name, rule in rules.items() if table.faces or not build_chain(rule, fair).needs_faces}
    return BatchSolver(known, table.like), usual.worth(fair)


@lru_cache(maxsize=16)
def _lines(scenario: Scenario, hurry: bool) -> list[Line]:
    terms, dice = Scenario({name: text for name, text in scenario.query.items() if "." in name}), scenario.craps
    together, fair = _bets(_Table(terms, dice.faces, hurry, dice))
    now = together.worth(dice)
    return [
        Line(entry, now.get(name), fair.get(name), "no faces" if name in fair else "working…")
        for name, entry in CATALOGUE.items()
    ]


def all_lines(scenario: Scenario) -> list[Line]:
    return _lines(scenario, hurry=waiting(scenario.craps))
