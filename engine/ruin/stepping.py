"""Moving a night's chances forward, many rolls at a time where its chain is small."""

from typing import Any

import numpy as np

from ..dice import Floats
from ..progress import checkpoint
from ..solver import VANISHED

SMALL = 160  # nodes whose dense matrix is squared in the time of some twenty sparse steps
ROLLS_A_SQUARING = 60


class Stepper:
    """The chance of each node as the rolls go by."""

    def __init__(self, matrix: Any, start: int, rolls: int) -> None:
        nodes = matrix.shape[0]
        self._matrix, self._rolls, self._done = matrix, rolls, 0
        self._mass: Floats = np.eye(1, nodes, start)[0]
        self._visits = np.zeros(nodes)
        self._powers = []
        if nodes <= SMALL and rolls >= ROLLS_A_SQUARING:
            self._powers.append(matrix.toarray())
            while ROLLS_A_SQUARING << len(self._powers) - 1 <= rolls:
                self._powers.append(self._powers[-1] @ self._powers[-1])
        self._leaps = np.zeros((len(self._powers), nodes))

    def advance(self, to_roll: int) -> Floats:
        for power in reversed(range(len(self._powers))):
            while to_roll - self._done >= 1 << power:
                self._leaps[power] += self._mass
                self._mass = self._powers[power] @ self._mass
                self._done += 1 << power
        for roll in range(self._done, to_roll):
            self._visits += self._mass
            self._mass = self._matrix @ self._mass
            if roll % 4 == 0:
                checkpoint(roll / self._rolls)
            if roll % 32 == 0:
                self._mass[self._mass < VANISHED] = 0
        self._done = to_roll
        return self._mass

    def visits(self) -> Floats:
        """The mean rolls made from each node. A leap of 2n rolls is one of n, and another from where that lands."""
        visits = np.zeros_like(self._mass)
        for power, leaps in zip(self._powers[::-1], self._leaps[::-1], strict=True):
            visits += power @ visits + leaps
        return visits + self._visits
