"""Many rules under one loading, as quickly as a drag needs them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..rule import Rule
from .chart import Chart, chart, laid_out
from .flow import flow
from .solve import NOISE, glance
from .walk import Walk

SMALL = 100  # states; a larger rule keeps numpy busy by itself


class Worth(NamedTuple):
    value: float
    settles: float
    """The chance that the game ends."""


class Together:
    """A small rule costs more in calls to numpy than in arithmetic, so they are all solved as one chart."""

    def __init__(self, rules: Mapping[str, Rule], like: Dice) -> None:
        """For any dice with the faces of `like`."""
        charts = {name: chart(rule, like) for name, rule in rules.items()}
        small = {name: drawn for name, drawn in charts.items() if len(drawn.states) <= SMALL and not drawn.running}
        self._apart = {name: rule for name, rule in rules.items() if name not in small}
        self._names = list(small)
        self._chart = laid_out(_side_by_side(list(small.values())), np.eye(len(like.weights), dtype=bool), True)
        self._starts = [self._chart.states.index((number, 0)) for number in range(len(small))]
        self._owners = np.array([ending.name for ending in self._chart.endings])
        self._cash = np.array([float(ending.cash) for ending in self._chart.endings])

    def worth(self, dice: Dice) -> dict[str, Worth]:
        """Each value is as good as `glance` gives."""
        plan = self._chart.plan
        poured = np.zeros(len(plan.exits))
        poured[self._starts] = 1
        chances = flow(plan, plan.events @ dice.chances, poured).visits[len(self._chart.states) :]
        shares = chances * self._cash
        values, turnover, settles = (np.bincount(self._owners, it) for it in (shares, abs(shares), chances))
        values[abs(values) < NOISE * turnover] = 0
        apart = {name: glance(rule, dice) for name, rule in self._apart.items()}
        return dict(zip(self._names, map(Worth, values.tolist(), settles.tolist()), strict=True)) | {
            name: Worth(odds.value, odds.win + odds.lose + odds.push) for name, odds in apart.items()
        }


def _side_by_side(charts: list[Chart]) -> Walk:
    """One walk on the cells of the dice. Each state and ending is named by the number of its chart."""
    joined = Walk([], [], [], {})
    for number, drawn in enumerate(charts):
        nodes, states = drawn.following[:, drawn.cells.argmax(axis=0)], len(drawn.states)
        renumbered = np.where(nodes < states, len(joined.states) + nodes, ~(len(joined.endings) + nodes - states))
        joined.following.extend(renumbered.tolist())
        joined.states.extend((number, state) for state in range(states))
        joined.endings.extend(ending._replace(name=number) for ending in drawn.endings)
    return joined
