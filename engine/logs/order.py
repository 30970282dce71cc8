"""Whether pairs were written down sorted by size, which looks like two dice loaded in opposite ways."""

import math

import numpy as np
import scipy

from .log import AmbiguousLogError
from .models import evidence
from .names import says

MARGIN = 3.0  # in log chance


def is_sorted(table: np.ndarray, names: list[str]) -> bool:
    """`table` counts the pairs, with the first die by row."""
    sides, rolls = len(table), table.sum()
    lean = table if np.triu(table, 1).sum() <= np.tril(table, -1).sum() else table.T
    against, unequal = int(np.triu(lean, 1).sum()), int(rolls - np.trace(table))
    if not against and any(says(name, r"high\w*|low\w*|larger|smaller") for name in names):
        return True
    if unequal < 10:
        return False
    fair = np.full(sides, 1 / sides)
    first, second = lean.sum(axis=1), lean.sum(axis=0)
    two_dice = evidence(first, fair) + evidence(second, fair)
    one_order = -2 * rolls * math.log(sides) + unequal * math.log(2)
    fair_but_sorted = one_order + scipy.special.betaln(against + 1, unequal - against + 1)
    if against <= unequal / 30:
        # A die that mostly shows 6 is seldom the lower one either; then independent dice explain the order.
        expected = np.triu(np.outer(first / rolls, second), 1).sum()
        explained = scipy.special.pdtr(against, expected) > 0.01
        return not (explained and two_dice > fair_but_sorted + MARGIN)
    if against < unequal / 4 and fair_but_sorted > two_dice + MARGIN:
        raise AmbiguousLogError(
            f"Of {unequal:,} pairs that are not doubles, {unequal - against:,} have their faces in the same order of "
            "size. They may mostly have been written down sorted.",
            {"Mostly sorted by size": {"unordered": True}, "Each die in its own place": {"unordered": False}},
        )
    return False
