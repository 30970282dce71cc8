"""The working of a collecting bet, as numbers to draw: its positions, its DP and its clocks."""

from ..dice import Floats
from .lattice import SHOWN, Exit, Lattice, lattice
from .position import Position, markers, path, position_after, remaining, toggled
from .race import Curves, Lane, curves, lanes, likely_rolls, poisson_sum, poisson_weights

__all__ = [
    "SHOWN",
    "Curves",
    "Exit",
    "Floats",
    "Lane",
    "Lattice",
    "Position",
    "curves",
    "lanes",
    "lattice",
    "likely_rolls",
    "markers",
    "path",
    "poisson_sum",
    "poisson_weights",
    "position_after",
    "remaining",
    "toggled",
]
