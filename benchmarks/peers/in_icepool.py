"""Collecting totals before a 7, as an absorbing chain in icepool."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import icepool


def throw(first: Sequence[int], second: Sequence[int]) -> Any:
    return icepool.Die(dict(enumerate(first, 1))) + icepool.Die(dict(enumerate(second, 1)))


def collect(targets: Iterable[int], totals: Any) -> Fraction:
    """The state is a bit for each total still missing: 0 has won, and -1 has lost."""

    def step(missing: int, total: int) -> int:
        return missing if missing <= 0 else -1 if total == 7 else missing & ~(1 << total)

    start = icepool.Die([sum(1 << total for total in targets)])
    return Fraction(start.map(step, totals, repeat="inf").probability(0))
