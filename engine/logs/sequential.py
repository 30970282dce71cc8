"""A test that stays valid however often one looks, for rolls tapped in one by one."""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from ..dice import Floats

THRESHOLD = 20  # by Ville's inequality, fair dice ever reach it at most 1 time in 20
CONCENTRATIONS = (1, 20)  # prior rolls per cell: grossly and subtly loaded dice


def _log_factors(cells: np.ndarray, fair: Floats, concentration: float) -> Floats:
    """After each roll, the log Bayes factor of a Dirichlet prior around the fair chances against those chances."""
    earlier, prior = np.zeros(len(cells)), concentration * np.count_nonzero(fair)
    for cell in np.unique(cells):
        earlier[cells == cell] = np.arange(np.count_nonzero(cells == cell))
    return np.cumsum(np.log((earlier / fair[cells] + prior) / (np.arange(len(cells)) + prior)))


def evidence(pairs: Sequence[tuple[int, int]], unordered: bool = False) -> Floats:
    """After each throw of two six-sided dice, log₁₀ of the Bayes factor against their being fair and independent.

    The alternative is an even mixture: the first die loaded, the second, both, or the pair as a whole. Where the dice
    cannot be told apart, it is both loaded alike, or the pair.
    """
    throws = np.array(pairs, dtype=int).reshape(-1, 2) - 1
    first, second = (np.sort(throws) if unordered else throws).T
    die = np.full(6, 1 / 6)
    pair = (2 * np.triu(np.ones((6, 6))) - np.eye(6) if unordered else np.ones(36)).ravel() / 36
    factors = []
    for concentration in CONCENTRATIONS:
        if unordered:
            factors.append(_log_factors(throws.ravel(), die, concentration)[1::2])
        else:
            one, two = (_log_factors(faces, die, concentration) for faces in (first, second))
            factors += [one, two, one + two]
        factors.append(_log_factors(6 * first + second, pair, concentration))
    return (scipy.special.logsumexp(factors, axis=0) - math.log(len(factors))) / math.log(10)


def p_value(pairs: Sequence[tuple[int, int]], unordered: bool = False) -> float:
    """One over the highest Bayes factor so far: a p-value that allows for looking after every throw."""
    return float(10 ** -evidence(pairs, unordered).max(initial=0))


def convinced(pairs: Sequence[tuple[int, int]], unordered: bool = False) -> bool:
    return p_value(pairs, unordered) <= 1 / THRESHOLD
