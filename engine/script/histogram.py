"""Distributions of gain in a few shared bars."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..dice import Floats
from ..rule import Cash
from .lengths import TAIL, round_up

EACH = 16
"""So few gains have a bar each, however they are spaced."""
BARS = 50


class Histogram(NamedTuple):
    starts: list[Fraction]
    width: Fraction
    """0 where each bar is one gain. Otherwise a bar runs up to the next start, which it excludes."""
    chances: list[Floats]
    """For each distribution. Thin tails are left off."""


def histogram(*distributions: Mapping[Fraction, float]) -> Histogram:
    """The gains of each must be in order."""
    if (
        max(map(len, distributions)) <= EACH
        and len(gains := sorted({it for each in distributions for it in each})) <= EACH
    ):
        return Histogram(gains, Fraction(0), [np.array([each.get(it, 0) for it in gains]) for each in distributions])
    scale = math.lcm(*(gain.denominator for each in distributions for gain in each))
    wholes = [[gain.numerator * (scale // gain.denominator) for gain in each] for each in distributions]
    chances = [np.fromiter(each.values(), float) for each in distributions]
    ends = [
        whole[min(len(whole) - 1, int(place))]
        for whole, each in zip(wholes, chances, strict=True)
        if whole
        for place in each.cumsum().searchsorted(each.sum() * np.array([TAIL, 1 - TAIL]))
    ]
    low: Cash = min(ends)
    high = max(ends)
    measure = math.gcd(*(gain - high for whole in wholes for gain in whole))
    singly = high - low < BARS * measure
    step: Cash = measure
    if not singly:
        step = _round_share(Fraction(high - low, BARS * scale)) * scale
        low = low // step * step
    count = (high - low) // step + 1
    places = [[max(-1, min(count, (gain - low) // step)) + 1 for gain in whole] for whole in wholes]
    bars: list[Any] = [
        np.bincount(np.array(at, int), each, count + 2)[1:-1] for at, each in zip(places, chances, strict=True)
    ]
    return Histogram(
        [Fraction(low + at * step, scale) for at in range(count)], Fraction(0 if singly else step, scale), bars
    )


def _round_share(width: Fraction) -> Fraction:
    tens = 10 ** max(0, -math.floor(math.log10(width)))
    return Fraction(round_up(float(width * tens)), tens)
