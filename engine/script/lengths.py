"""The distribution of the number of rolls in one game."""

import math
from typing import NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Floats
from ..progress import checkpoint
from ..rule import Rule
from ..solver import build_chain, moves, solve_fast, timeline

BARS = 60
TAIL = 1e-3
"""The bars stop where less than this is left of what will ever end."""
MAX_ROLLS = 20_000
MAX_WORK = 10**8
"""Rolls × moves."""
KRYLOV = (36, 48)
AGREEMENT = 1e-6


class Lengths(NamedTuple):
    width: int
    chances: Floats
    """Entry n is the chance that the game ends after n × width to (n + 1) × width − 1 rolls."""
    longer: float
    """The chance that it lasts longer than that, or for ever."""

    @property
    def median(self) -> int | None:
        """The end of the bar by which half of all games are over."""
        bar = int(self.chances.cumsum().searchsorted(0.5 - 1e-12))
        return (bar + 1) * self.width - 1 if bar < len(self.chances) else None


def lengths(rule: Rule, dice: Dice, width: int | None = None) -> Lengths:
    """In about `BARS` bars at most. They have a round width that shows nearly every game, unless one is given."""
    odds = solve_fast(rule, dice)
    most = max(BARS, min(MAX_ROLLS, MAX_WORK // build_chain(rule, dice).size))
    most = min(most, BARS * width) if width else most
    slow = most < 5 * odds.mean_rolls < math.inf and most < BARS * (width or math.inf)
    if slow and (found := _projected(rule, dice, odds.mean_rolls, width or round_up(6 * odds.mean_rolls / BARS))):
        return found
    followed = timeline(rule, dice, most, lambda _, undecided: undecided < odds.never + TAIL)
    over = followed.undecided < odds.never + TAIL
    count = 1 + (int(over.argmax()) if over.any() else len(over) - 1)
    width = width or round_up(count / BARS)
    count = min(BARS, -(-count // width)) * width
    if len(over) < count <= most:  # it stopped inside the last bar
        followed = timeline(rule, dice, count - 1)
    elif len(over) < count and followed.undecided[-1]:
        count = len(over) // width * width
    if not count:
        return Lengths(width, np.zeros(0), 1.0)
    known = min(count, len(followed.length))
    chances = np.add.reduceat(followed.length[:count], np.arange(0, known, width))
    return Lengths(width, chances, float(followed.undecided[known - 1]))


def round_up(width: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    power = 10 ** max(0, math.floor(math.log10(width)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= width)


def _projected(rule: Rule, dice: Dice, mean: float, width: int) -> Lengths | None:
    """For a game too long to follow roll by roll: powers of its matrix P by shift-and-invert Arnoldi.

    A few solves with I + h(I − P) span the slow part of the chain, and there P is a small matrix. Two sizes of that
    space must agree, which they do unless the game's length is all but fixed.
    """
    table = moves(rule, dice)
    count, shift = len(table.states), mean / 10
    leaving = table.target != table.source
    inner = leaving & (table.target < count)
    exits = np.bincount(table.source[leaving], table.chance[leaving], count)
    flow = scipy.sparse.csc_array((table.chance[inner], (table.target[inner], table.source[inner])), (count, count))
    matrix = scipy.sparse.diags_array(1 + shift * exits) - shift * flow
    try:
        factors = scipy.sparse.linalg.splu(matrix.tocsc(), permc_spec="MMD_AT_PLUS_A")
    except RuntimeError:  # singular in floats
        return None
    basis, small = np.zeros((KRYLOV[-1] + 1, count)), np.zeros((KRYLOV[-1] + 1,) * 2)
    basis[0, 0] = 1
    for size in range(1, KRYLOV[-1] + 1):
        checkpoint()
        vector = factors.solve(basis[size - 1])
        for _ in range(2):
            parts = basis[:size] @ vector
            vector -= parts @ basis[:size]
            small[:size, size - 1] += parts
        small[size, size - 1] = norm = np.linalg.norm(vector)
        if norm < 1e-12:
            break
        basis[size] = vector / norm
    with np.errstate(all="ignore"):
        rough, fine = (_undecided(small, basis, min(size, each), shift, width) for each in KRYLOV)
        if not np.abs(rough - fine).max() < AGREEMENT:
            return None
    bars = int((fine < TAIL).argmax()) or BARS
    return Lengths(width, np.maximum(-np.diff(fine[: bars + 1]), 0), max(0, float(fine[bars])))


def _undecided(small: Floats, basis: Floats, size: int, shift: float, width: int) -> Floats:
    """The chance of lasting at least n × width rolls, for each n."""
    rates, vectors = np.linalg.eig(small[:size, :size])
    weights = (basis[:size].sum(axis=1) @ vectors) * np.linalg.lstsq(vectors, np.eye(size)[0], rcond=None)[0]
    loss = (1 / rates.astype(complex) - 1) / shift
    rolls = np.arange(1, BARS + 1) * float(width) - 1
    return np.append(1, (np.exp(np.outer(rolls, scipy.special.log1p(-loss))) @ weights).real)
