"""Many rules under one loading, as quickly as a drag needs them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..rule import Rule
from .chain import Chain, build_chain, laid_out
from .solve import NOISE, solve_fast
from .visits import expected_visits
from .walk import Walk

SMALL = 100  # states; a larger rule keeps numpy busy by itself


class Worth(NamedTuple):
    value: float
    settles: float
    """The chance that the game ends."""


class BatchSolver:
    """A small rule costs more in calls to numpy than in arithmetic, so they are all solved as one chain."""

    def __init__(self, rules: Mapping[str, Rule], like: Dice) -> None:
        """For any dice with the faces of `like`."""
        chains = {name: build_chain(rule, like) for name, rule in rules.items()}
        small = {name: chain for name, chain in chains.items() if len(chain.states) <= SMALL and not chain.step_rewards}
        self._apart = {name: rule for name, rule in rules.items() if name not in small}
        self._names = list(small)
        self._chain = laid_out(_side_by_side(list(small.values())), np.eye(len(like.weights), dtype=bool), True)
        self._starts = [self._chain.states.index((number, 0)) for number in range(len(small))]
        self._owners = np.array([ending.name for ending in self._chain.endings])
        self._cash = np.array([float(ending.cash) for ending in self._chain.endings])

    def worth(self, dice: Dice) -> dict[str, Worth]:
        """Each value is as good as `solve_fast` gives."""
        plan = self._chain.plan
        initial_mass = np.zeros(len(plan.exits))
        initial_mass[self._starts] = 1
        chances = expected_visits(plan, plan.events @ dice.chances, initial_mass).visits[len(self._chain.states) :]
        shares = chances * self._cash
        values, turnover, settles = (np.bincount(self._owners, it) for it in (shares, abs(shares), chances))
        values[abs(values) < NOISE * turnover] = 0
        apart = {name: solve_fast(rule, dice) for name, rule in self._apart.items()}
        return dict(zip(self._names, map(Worth, values.tolist(), settles.tolist()), strict=True)) | {
            name: Worth(odds.value, odds.win + odds.lose + odds.push) for name, odds in apart.items()
        }


def _side_by_side(chains: list[Chain]) -> Walk:
    """One walk on the cells of the dice. Each state and ending is named by the number of its chain."""
    joined = Walk([], [], [], {})
    for number, chain in enumerate(chains):
        nodes, states = chain.next_state[:, chain.cells.argmax(axis=0)], len(chain.states)
        renumbered = np.where(nodes < states, len(joined.states) + nodes, ~(len(joined.endings) + nodes - states))
        joined.next_state.extend(renumbered.tolist())
        joined.states.extend((number, state) for state in range(states))
        joined.endings.extend(ending._replace(name=number) for ending in chain.endings)
    return joined
