"""The distribution of the net gain of one game."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Floats
from ..progress import checkpoint
from ..rule import Rule
from ..solver import build_chain, expected_visits, moves

ENOUGH = 1e-6
"""Play is followed until less than this is left of what will ever end."""
NEGLIGIBLE = 1e-13
MAX_ROLLS = 5000
MAX_CELLS = 8_000_000
MAX_WORK = 20_000_000
DENSE = 4096


class Gains(NamedTuple):
    chances: dict[Fraction, float]
    """The chance of ending with each net gain, from the least up."""
    missing: float
    """The chance of the games that end but are left out, as too long to follow."""

    @property
    def ahead(self) -> float:
        return min(1, sum(chance for gain, chance in self.chances.items() if gain.numerator > 0))

    @property
    def behind(self) -> float:
        return min(1, sum(chance for gain, chance in self.chances.items() if gain.numerator < 0))


def gains(rule: Rule, dice: Dice) -> Gains:
    chain, visits = build_chain(rule, dice), expected_visits(rule, dice)
    found: dict[Fraction, float] = defaultdict(float)
    if not chain.pays_on_the_way:
        for ending, chance in zip(chain.endings, visits.endings.tolist(), strict=True):
            found[ending.cash] += chance
        return Gains({gain: found[gain] for gain in sorted(found) if found[gain]}, 0)
    chances = _followed(rule, dice, float(visits.never))
    return Gains(chances, max(0, 1 - float(visits.never) - sum(chances.values())))


def _followed(rule: Rule, dice: Dice, never: float) -> dict[Fraction, float]:
    """Roll by roll, the chance of each state and each sum paid so far. Sums are counted in their common measure."""
    table = moves(rule, dice)
    count, unit = len(table.states), math.lcm(*(amount.denominator for amount in table.amounts))
    amounts = [int(amount * unit) for amount in table.amounts]
    running = (table.target < count) & (table.chance > 0)
    kinds, kind = np.unique(table.cash[running], return_inverse=True)
    paid = [amounts[each] for each in kinds.tolist()] or [0]
    measure = math.gcd(*paid) or 1
    least = min(paid) // measure
    shifts = [each // measure - least for each in paid]
    places = (kind * count + table.target[running], table.source[running])
    step = scipy.sparse.coo_array((table.chance[running], places), (len(paid) * count, count))
    step = step.toarray() if len(paid) * count * count <= DENSE else step.tocsr()
    ending = table.target >= count
    places = (table.cash[ending], table.source[ending])
    leave = scipy.sparse.csr_array((table.chance[ending], places), (len(amounts), count))

    mass, low, work = np.eye(count, 1), 0, 0
    visited: list[tuple[int, Floats]] = []
    for rolls in range(MAX_ROLLS):
        visited.append((low, mass))
        width = mass.shape[1]
        cells = count * (width + max(shifts))
        work += len(paid) * cells + step.size * width // 4
        if cells * len(paid) > MAX_CELLS or work > MAX_WORK:
            break
        moved, mass = step @ mass, np.zeros((count, width + max(shifts)))
        for place, shift in enumerate(shifts):
            mass[:, shift : shift + width] += moved[place * count : (place + 1) * count]
        low += least
        if rolls % 4 == 3:
            checkpoint()
            by_sum = mass.sum(axis=0)
            kept = np.flatnonzero(by_sum > NEGLIGIBLE)
            if by_sum.sum() < never + ENOUGH or not len(kept):
                visited.append((low, mass))
                break
            mass, low = mass[:, kept[0] : kept[-1] + 1], low + int(kept[0])

    found: dict[int, float] = defaultdict(float)
    lowest = min(low for low, _ in visited)
    span = max(low + mass.shape[1] for low, mass in visited) - lowest
    if span * max(count, len(amounts)) > MAX_CELLS:
        return {}
    total = np.zeros((count, span))
    for low, mass in visited:
        total[:, low - lowest : low - lowest + mass.shape[1]] += mass
    ended = leave @ total
    last, sums = np.nonzero(ended > NEGLIGIBLE)
    for amount, place, chance in zip(last.tolist(), sums.tolist(), ended[last, sums].tolist(), strict=True):
        found[amounts[amount] + (lowest + place) * measure] += chance
    return {Fraction(gain, unit): found[gain] for gain in sorted(found)}
