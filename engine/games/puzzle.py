"""The counter-loading puzzle: the shooter's die always shows 5, and you load the other."""

import numpy as np

from ..dice import Dice, Die, Floats
from ..solver.solve import solve_cells
from .catalogue import bet

RIGGED = Dice(Die.always(5), Die.fair(6))


def opponent_wins(twos: Floats) -> Floats:
    """Your chance with no sixes, these chances on face 2, and the other four faces equal."""
    rest = (1 - twos) / 4
    second = np.stack([rest, twos, rest, rest, rest, 0 * rest], axis=1)
    cells = RIGGED.first.chances[None, :, None] * second[:, None, :]
    return solve_cells(bet("pass"), RIGGED, cells.reshape(len(twos), -1)).lose
