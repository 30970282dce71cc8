"""A test that stays valid however often one looks, for rolls tapped in one by one."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from ..dice import Floats

THRESHOLD = 20  # by Ville's inequality, fair dice ever reach it at most 1 time in 20
CONCENTRATIONS = (1, 20)  # prior rolls per cell: grossly and subtly loaded dice


def _log_factors(cells: np.ndarray, size: int, concentration: float) -> Floats:
    """After each roll, the log Bayes factor of a Dirichlet prior on `size` equal cells against fairness."""
    earlier = np.zeros(len(cells))
    for cell in range(size):
        earlier[cells == cell] = np.arange(np.count_nonzero(cells == cell))
    return np.cumsum(np.log(size * (earlier + concentration) / (np.arange(len(cells)) + size * concentration)))


def evidence(pairs: Sequence[tuple[int, int]]) -> Floats:
    """After each throw of two six-sided dice, log₁₀ of the Bayes factor against their being fair and independent.

    The alternative is an even mixture: the first die loaded, the second, both, or the pair as a whole.
    """
    first, second = np.array(pairs, dtype=int).reshape(-1, 2).T - 1
    factors = []
    for concentration in CONCENTRATIONS:
        one, two = (_log_factors(faces, 6, concentration) for faces in (first, second))
        factors += [one, two, one + two, _log_factors(6 * first + second, 36, concentration)]
    return (scipy.special.logsumexp(factors, axis=0) - math.log(len(factors))) / math.log(10)


def p_value(pairs: Sequence[tuple[int, int]]) -> float:
    """One over the highest Bayes factor so far: a p-value that allows for looking after every throw."""
    return float(10 ** -evidence(pairs).max(initial=0))


def convinced(pairs: Sequence[tuple[int, int]]) -> bool:
    return p_value(pairs) <= 1 / THRESHOLD
