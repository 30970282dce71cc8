"""Whether logged dice are fair, and what a log of this length could have shown."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Floats
from ..explore.detection import TRIALS, ChiSquareTest, chi_square
from ..inputs import InputError
from .log import RollLog

ALPHA = 0.05
POWER = 0.8
SMALL_COUNT = 5  # below this expected count in any cell, p-values are simulated


class Fit(NamedTuple):
    """Counts against fair dice, by Pearson's chi-square."""

    name: str
    labels: list[Any]
    counts: np.ndarray
    fair: tuple[Fraction, ...]
    statistic: float
    p_value: float
    simulated: bool

    def intervals(self) -> tuple[Floats, Floats]:
        """The Clopper–Pearson 95% interval of each cell's chance."""
        hits, misses = self.counts, self.counts.sum() - self.counts
        low = scipy.special.betaincinv(np.maximum(hits, 1), misses + 1, ALPHA / 2)
        high = scipy.special.betaincinv(hits + 1, np.maximum(misses, 1), 1 - ALPHA / 2)
        return np.where(hits, low, 0), np.where(misses, high, 1)


class Independence(NamedTuple):
    statistic: float
    p_value: float
    simulated: bool


@dataclass(frozen=True)
class Fairness:
    p_value: float
    """The least p-value times the number of tests (Bonferroni): fair dice fall below 0.05 at most 1 time in 20."""
    fits: list[Fit]
    independence: Independence | None

    @property
    def tests(self) -> int:
        return len(self.fits) + (self.independence is not None)

    @property
    def suspect(self) -> bool:
        return self.p_value < ALPHA

    @property
    def correlated(self) -> bool:
        return self.independence is not None and self.independence.p_value * self.tests < ALPHA

    def detectable(self) -> float | None:
        """How likely the first fit's likeliest cell must be for this log to catch it 4 times in 5; None if never."""
        fit = self.fits[0]
        base = max(fit.fair)
        cell, steps = fit.fair.index(base), 10**6

        def chance(step: int) -> Fraction:
            return base + (1 - base) * Fraction(step, steps)

        def caught(step: int) -> bool:
            rest = (1 - chance(step)) / (1 - base)
            actual = tuple(chance(step) if at == cell else fair * rest for at, fair in enumerate(fit.fair))
            return ChiSquareTest((actual,), (fit.fair,)).power(int(fit.counts.sum()), ALPHA / self.tests) >= POWER

        step = bisect_left(range(steps + 1), True, key=caught)
        return float(chance(step)) if step <= steps else None


def _simulated_p(statistics: Floats, observed: float) -> float:
    return float((1 + (statistics >= observed - 1e-9).sum()) / (1 + len(statistics)))


def _fit(name: str, seen: Mapping[Any, int], fair: Mapping[Any, Fraction]) -> Fit:
    counts, chances = np.array([seen.get(label, 0) for label in fair]), np.array(list(fair.values()), dtype=float)
    statistic, small = float(chi_square(counts, chances)), bool(counts.sum() * chances.min() < SMALL_COUNT)
    if small:
        draws = np.random.default_rng(1).multinomial(counts.sum(), chances, TRIALS)
        p_value = _simulated_p(chi_square(draws, chances), statistic)
    else:
        p_value = float(scipy.special.chdtrc(len(counts) - 1, statistic))
    return Fit(name, list(fair), counts, tuple(fair.values()), statistic, p_value, small)


def _independence(table: np.ndarray) -> Independence:
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if min(table.shape) < 2:
        return Independence(0, 1, False)
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    chances = np.outer(rows / rows.sum(), columns / rows.sum()).ravel()
    statistic = float(chi_square(table.ravel(), chances))
    if rows.sum() * chances.min() >= SMALL_COUNT or rows.sum() > 10**7:
        return Independence(
            statistic, float(scipy.special.chdtrc(math.prod(n - 1 for n in table.shape), statistic)), False
        )
    method = "patefield" if rows.sum() > table.size else "boyett"
    draws = scipy.stats.random_table(rows, columns, seed=1).rvs(TRIALS, method=method).reshape(TRIALS, -1)
    return Independence(statistic, _simulated_p(chi_square(draws, chances), statistic), True)


def pair_table(log: RollLog) -> np.ndarray:
    table = np.zeros((log.sides, log.sides), dtype=np.int64)
    for (first, second), times in log.counts.items():
        table[first - 1, second - 1] = times
    return table


def fairness(log: RollLog) -> Fairness:
    """Every test that this log supports, and one p-value that allows for there being several."""
    if not isinstance(log, RollLog):
        raise InputError("fairness takes the result of read_rolls.")
    faces = dict.fromkeys(range(1, log.sides + 1), Fraction(1, log.sides))
    fair_totals, independence = Dice.fair(log.sides).totals, None
    if log.kind == "faces":
        fits = [_fit(name, counts, faces) for name, counts in log.separate or [("The die", log.counts)]]
    elif log.kind == "totals":
        fits = [_fit("Totals", log.counts, fair_totals)]
    else:
        table, totals = pair_table(log), Counter[int]()
        for pair, times in log.counts.items():
            totals[sum(pair)] += times
        first, second = (dict(zip(faces, table.sum(axis=axis), strict=True)) for axis in (1, 0))
        if log.unordered:
            fits = [_fit("Both dice, pooled", Counter(first) + Counter(second), faces)]
        else:
            fits, independence = (
                [_fit("First die", first, faces), _fit("Second die", second, faces)],
                _independence(table),
            )
        fits.append(_fit("Totals", totals, fair_totals))
    p_values = [test.p_value for test in (*fits, independence) if test]
    return Fairness(min(1.0, min(p_values) * len(p_values)), fits, independence)
