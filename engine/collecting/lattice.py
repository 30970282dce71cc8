"""Every state of a collecting bet, numbered by arithmetic and laid out to be drawn.

The solver's chain holds only what these faces can reach, in its own order. A picture needs every position that can
be clicked, in columns, so the DP is written out here once more in the form that the page shows.
"""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Floats
from ..games import Collect
from ..solver import Indices, Timeline, roll_forward
from .position import Position

MOST_DOTS = 1100
SHOWN = 1e-11  # of the win chance: what the DP may leave out without changing a digit on the page


class Exit(NamedTuple):
    """One term of a state's equation."""

    totals: tuple[int, ...]
    chance: float
    position: Position
    value: float

    @property
    def term(self) -> float:
        return self.chance * self.value


class Dots(NamedTuple):
    """The states in columns by the number missing, most first; alike ones share a dot if there are too many."""

    of_state: Indices
    """The two after the last stand for winning and losing."""
    first: Indices
    """One state of each dot."""
    sizes: Indices
    columns: Indices
    """The number of dots in each."""

    def sums(self, numbers: Floats) -> Floats:
        return np.asarray(np.bincount(self.of_state[:-2], numbers), float)

    def column_sums(self, numbers: Floats) -> Floats:
        return np.add.reduceat(self.sums(numbers), self.columns.cumsum() - self.columns)

    def means(self, numbers: Floats) -> Floats:
        return self.sums(numbers) / self.sizes

    def column_means(self, numbers: Floats) -> Floats:
        return self.column_sums(numbers) / self.column_sums(np.ones_like(numbers))


class Lattice:
    """A state's number has a digit for how often each target has come. After the states come "won" and "lost"."""

    def __init__(self, game: Collect) -> None:
        self.game, self._needs = game, np.array(list(game.needs.values()))
        self._places = np.cumprod([1, *self._needs[:-1] + 1])
        self._floor = math.prod(times + 1 for times in game.needs.values()) - 1
        self.size = self._floor * (game.lives if game.stops else 1)
        states = np.arange(self.size)
        spent, code = np.divmod(states, self._floor)
        self.missing = self._needs - code[:, None] // self._places % (self._needs + 1)
        self.lives = game.lives - spent

        collected = np.where(code[:, None] + self._places == self._floor, self.size, states[:, None] + self._places)
        stopped = np.where(states + self._floor < self.size, states + self._floor, self.size + 1)
        self._open = np.column_stack([self.missing > 0, np.full(self.size, bool(game.stops))])
        self._onward = np.where(self._open, np.column_stack([collected, stopped]), states[:, None])
        """(states, exits): where each target leads, and then the stops."""

    def number(self, position: Position) -> int:
        if position.over:
            return self.size + (not position.won)
        spent = self.game.lives - position.lives
        return spent * self._floor + int((self._needs - position.missing) @ self._places)

    def position(self, number: int) -> Position:
        if number >= self.size:
            return Position((0,) * len(self._needs), 1) if number == self.size else Position(self.game.start[0], 0)
        return Position(tuple(self.missing[number].tolist()), int(self.lives[number]))

    def _chances(self, dice: Dice) -> tuple[Floats, float]:
        """Of each exit, and of a total that the bet ignores."""
        totals = {total: float(chance) for total, chance in dice.totals.items()}
        exits = [totals.pop(total, 0) for total in self.game.needs]
        return np.array([*exits, sum(totals.pop(total, 0.0) for total in self.game.stops)]), sum(totals.values())

    @cached_property
    def _levels(self) -> list[tuple[Indices, Indices, Floats]]:
        """Batches of states, with their exits, that lead only to earlier batches."""
        depth = self.missing.sum(axis=1) + self.lives
        batches = np.split(np.argsort(depth, kind="stable"), np.bincount(depth - depth.min()).cumsum()[:-1])
        return [(states, self._onward[states], self._open[states].astype(float)) for states in batches]

    def values(self, dice: Dice) -> Floats:
        """The chance of winning from each state, from "won" and from "lost": P(S) = Σ λᵢ P(S after i) / Σ λᵢ."""
        chances, values = self._chances(dice)[0], np.zeros(self.size + 2)
        values[self.size] = 1
        for states, onward, is_open in self._levels:
            leaving = is_open @ chances
            values[states] = values[onward] @ chances / np.where(leaving, leaving, 1)  # a shut exit reads its own 0
        return np.minimum(values, 1)

    def exits(self, dice: Dice, values: Floats, state: int) -> list[Exit]:
        totals = [*((total,) for total in self.game.needs), self.game.stops]
        moves = zip(totals, self._chances(dice)[0].tolist(), self._onward[state].tolist(), strict=True)
        return [Exit(by, chance, self.position(to), float(values[to])) for by, chance, to in moves if to != state]

    @cached_property
    def _pattern(self) -> "scipy.sparse.csr_array":
        """The matrix of one roll, holding the number of each move's exit, or for staying put one for each state."""
        states, exits = np.nonzero(self._open)
        every = np.arange(self.size)
        labels = np.append(exits, self._open.shape[1] + every)
        places = np.append(self._onward[states, exits], every), np.append(states, every)
        return scipy.sparse.csr_array((labels, np.array(places, dtype=np.int32)), (self.size + 2, self.size))

    def _one_roll(self, dice: Dice) -> "scipy.sparse.csr_array":
        (chances, ignored), pattern = self._chances(dice), self._pattern
        data = np.append(chances, ~self._open @ chances + ignored)[pattern.data]
        return scipy.sparse.csr_array((data, pattern.indices, pattern.indptr), pattern.shape)

    def after(self, dice: Dice, rolls: int) -> tuple[Timeline, Floats]:
        """The timeline to this roll, and the chance of then being in each state."""
        return roll_forward(self._one_roll(dice), rolls, tolerance=SHOWN)

    def cut_off(self, dice: Dice, rolls: int, limit: float, unseen: float = SHOWN) -> Timeline:
        """The timeline to this roll, or to where what is undecided is only `unseen` of the win chance `limit`."""
        return roll_forward(self._one_roll(dice), rolls, lambda _, left: left < unseen * (limit or 1), unseen)[0]

    def losing(self, dice: Dice, mass: Floats) -> Floats:
        """Of the mass on each state, what the next roll takes to "lost"."""
        return mass * (self.lives == 1) * self._chances(dice)[0][-1]

    @cached_property
    def dots(self) -> Dots:
        if self.size <= MOST_DOTS:  # the rarer its missing totals, the higher a state stands
            alike = [self.missing @ [(total - 7) ** 2 for total in self.game.needs], np.arange(self.size)]
        else:
            alike = [(self.missing > 0).sum(axis=1)]
        keys = np.column_stack([self.missing.sum(axis=1), self.lives, *alike])
        _, first, of_state, sizes = np.unique(-keys, axis=0, return_index=True, return_inverse=True, return_counts=True)
        return Dots(
            np.append(of_state, len(first) + np.arange(2)),
            first,
            sizes,
            np.bincount(self.missing[first].sum(axis=1))[:0:-1],
        )

    def arrows(self, dice: Dice) -> tuple[Indices, Indices, Floats]:
        """Where each move that does not lose starts and ends, and its chance."""
        states, exits = np.nonzero(self._open & (self._onward <= self.size))
        return states, self._onward[states, exits], self._chances(dice)[0][exits]


lattice = lru_cache(maxsize=4)(Lattice)  # the largest holds some 40 MB
