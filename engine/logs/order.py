"""The order in a log: within each pair, and from one throw to the next."""

import math
from collections import Counter
from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np
import scipy

from .cells import encode
from .gathering import Tape
from .log import AmbiguousLogError, Value
from .models import Meaning, evidence
from .names import says

MARGIN = 3.0  # in log chance


def is_sorted(table: np.ndarray, names: list[str]) -> bool:
    """`table` counts the pairs, with the first die by row. Sorted pairs look like dice loaded in opposite ways."""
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


def transitions(tape: Tape, values: Counter[Value], meaning: Meaning, unordered: bool) -> dict[str, np.ndarray]:
    """Rolls on either side of a skipped one count as neighbours. Rolls that were sorted have lost their order."""
    series: dict[str, Callable[[Any], int]]
    if meaning.kind != "pairs":
        series = {"The die" if meaning.kind == "faces" else meaning.kind.capitalize(): int}
    elif unordered:
        series = {"Higher die": max, "Lower die": min, "Totals": sum}
    else:
        series = {"First die": itemgetter(0), "Second die": itemgetter(1), "Totals": sum}
    rolls = {encode(value) or 0: found[0] for value in values if len(found := meaning.rolls(value)) == 1}
    tables = {}
    for name, measure in series.items() if rolls else ():
        lookup = np.full(2**16, -1)
        lookup[list(rolls)] = [measure(roll) for roll in rolls.values()]
        size = lookup.max() + 1
        table, last = np.zeros(size * size, dtype=np.int64), np.zeros(0, dtype=int)
        for chunk in tape.chunks():
            run = np.concatenate([last, lookup[chunk]])
            run = run[run >= 0]
            table += np.bincount(run[:-1] * size + run[1:], minlength=size * size)
            last = run[-1:]
        tables[name] = table.reshape(size, size)
    in_a_row = [it for it in tables.values() if it.sum() >= 20 and it.any(axis=1).sum() > 2]
    return {} if any(not np.tril(it, -1).any() or not np.triu(it, 1).any() for it in in_a_row) else tables
