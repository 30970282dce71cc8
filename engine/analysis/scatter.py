"""Quantiles of the sum of many bets.

The normal curve is wrong for a long shot: it has the house win 1,225 units from 1,000 Fire bets of one unit. So the
sum's distribution is found from its characteristic function, which is that of one bet to the power of their number.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..dice import Floats

CONFIDENCE = 0.95
MOST_CELLS = 2048
REACH = 7
"""In standard deviations: the sum all but never strays further from its mean, a few jackpots apart."""


def quantiles(amounts: Sequence[Fraction], chances: Floats, bets: int, levels: Sequence[float]) -> list[float]:
    """For each level, the least total of so many bets that is not exceeded with that chance.

    The amounts are distinct and rising, and each has a positive chance.
    """
    chances = chances / chances.sum()
    if len(amounts) == 1:
        return [bets * float(amounts[0])] * len(levels)
    values, found = np.array(amounts, dtype=float), dict[float, float]()
    # An amount far beyond the reach of the others would make the grid too coarse for them. But every total without
    # it lies to one side of every total with it, so a quantile that it does not touch can be found without it.
    for rest, giant, upper in ((slice(-1), -1, True), (slice(1, None), 0, False)):
        mean, deviation = _moments(values[rest], chances[rest])
        if abs(values[giant] - mean) > 2 * REACH * (deviation * math.sqrt(bets) + np.ptp(values[rest])):
            none = float(chances[rest].sum()) ** bets
            within = {
                level: level / none if upper else 1 - (1 - level) / none
                for level in levels
                if level not in found and (level if upper else 1 - level) < none
            }
            if within:
                found |= zip(within, quantiles(amounts[rest], chances[rest], bets, list(within.values())), strict=True)
    if left := [level for level in levels if level not in found]:
        found |= zip(left, _on_a_grid(amounts, chances, bets, left), strict=True)
    return [found[level] for level in levels]


def _moments(values: Floats, weights: Floats) -> tuple[float, float]:
    mean = float(values @ weights / weights.sum())
    return mean, math.sqrt((values - mean) ** 2 @ weights / weights.sum())


def _on_a_grid(amounts: Sequence[Fraction], chances: Floats, bets: int, levels: Sequence[float]) -> list[float]:
    """Exact where the totals within reach fit the grid, and otherwise good to a cell or so."""
    gaps = [amount - amounts[0] for amount in amounts]
    values = np.array(gaps, dtype=float)
    mean, deviation = _moments(values, chances)
    reach = REACH * deviation * math.sqrt(bets) + 3 * values[-1]
    low, high = max(0.0, bets * mean - reach), min(bets * values[-1], bets * mean + reach)
    lattice = math.gcd(*(gap.numerator for gap in gaps)) / math.lcm(*(gap.denominator for gap in gaps))
    exact = high - low < lattice * (MOST_CELLS - 2)
    cell = lattice if exact else (high - low) / (MOST_CELLS - 16)
    cells = 2 ** math.ceil(math.log2((high - low) / cell + 2)) if exact else MOST_CELLS
    first = math.floor(low / cell) - (0 if exact else 8)

    angles = 2 * np.pi * np.fft.rfftfreq(cells)
    one = np.exp(-1j * np.outer(angles, values / cell)) @ chances
    blur = 0 if exact else angles**2 / 2  # totals that fall between cells would ring
    with np.errstate(divide="ignore", invalid="ignore"):
        spectrum = np.nan_to_num(np.exp(bets * np.log(one) + 1j * angles * first - blur))
    below = np.maximum.accumulate(np.fft.irfft(spectrum, cells).cumsum())
    totals = np.clip((first + np.searchsorted(below, levels)) * cell, low, high)
    digits = 9 if exact else -round(math.log10(cell))
    return [round(float(total) + bets * float(amounts[0]), digits) for total in totals]
