"""Make 'Em All by a subset DP that is vectorised by hand and can do nothing else."""

import numpy as np

from engine.dice import Floats

TARGETS = [0, 1, 2, 3, 4, 6, 7, 8, 9, 10]  # totals, less 2
_MEMBERS = (np.arange(1024)[:, None] >> np.arange(10)) & 1
_TOTALS = np.equal.outer(np.arange(11), np.add.outer(np.arange(6), np.arange(6)).ravel()).astype(float)
_LEVELS = []
for _size in range(1, 11):
    _sets = np.flatnonzero(_MEMBERS.sum(axis=1) == _size)
    _bits = np.nonzero(_MEMBERS[_sets])[1].reshape(-1, _size).T
    _LEVELS.append((_sets, _bits, _sets ^ (1 << _bits)))
_WEIGHTS = _MEMBERS.astype(float)


def win(totals: Floats) -> Floats:
    """From the chances of 2 to 12, with any further axis for many loadings."""
    rates = totals[TARGETS]
    exits = _WEIGHTS @ rates + totals[5]
    wins = np.empty_like(exits)
    wins[0] = 1
    for sets, bits, smaller in _LEVELS:
        wins[sets] = (rates[bits] * wins[smaller]).sum(axis=0) / exits[sets]
    return wins[-1]


def win_one(first: list[int], second: list[int]) -> float:
    return float(win(np.convolve(first, second) / (sum(first) * sum(second))))


def win_many(tables: Floats) -> Floats:
    cells = tables.reshape(-1, 36)
    return np.concatenate([win(_TOTALS @ cells[start : start + 64].T) for start in range(0, len(cells), 64)])
