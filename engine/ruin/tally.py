"""How nights ended, whether computed or simulated."""

from typing import NamedTuple

import numpy as np

from ..dice import Floats
from ..solver import Indices

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
CHECKPOINTS = 60


class Tally(NamedTuple):
    steps: Indices
    """Final money, in the ledger's steps; values may repeat."""
    chances: Floats
    ruin: float
    goal: float
    mean_rolls: float
    fan: dict[int, Indices]
    """The QUANTILES of money after each of some rolls."""


def checkpoints(rolls: int) -> set[int]:
    """Closer together at first, where the fan opens fastest."""
    return set((np.linspace(0, 1, CHECKPOINTS + 1) ** 1.5 * rolls).round().astype(int).tolist())


def quantiles(steps: Indices, chances: Floats) -> Indices:
    order = np.argsort(steps, kind="stable")
    return steps[order][np.searchsorted(np.cumsum(chances[order]), np.array(QUANTILES) - 1e-12)]
