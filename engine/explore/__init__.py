"""The space around a loading: sweeps, maps, optima, and how soon a loading would be noticed."""

from .detection import TRIALS, ChiSquareTest, chi_square, rolls_to_detect
from .optimum import Best, optimise
from .paths import Face, Held, Path, cells_of, chance_of, fair_like
from .space import LOADS, MEASURES
from .stealth import quietest_loadings
from .sweeps import dice_on_map, face_effects, face_map, sweep

__all__ = [
    "LOADS",
    "MEASURES",
    "TRIALS",
    "Best",
    "ChiSquareTest",
    "Face",
    "Held",
    "Path",
    "cells_of",
    "chance_of",
    "chi_square",
    "dice_on_map",
    "face_effects",
    "face_map",
    "fair_like",
    "optimise",
    "quietest_loadings",
    "rolls_to_detect",
    "sweep",
]
