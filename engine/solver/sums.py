"""Adding numbers up by group, whatever their type, with any further axis for many loadings."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]
Numbers = NDArray[Any]
"""Floats, complex numbers, or objects: Decimals, Fractions or integers."""


def add_at(totals: Numbers, places: Indices, amounts: Numbers) -> None:
    """`totals[places] += amounts`, where a place may come more than once. `totals` must be contiguous."""
    if totals.ndim > 1 and totals.shape[1] > 1:  # numpy is quick at this in one dimension only
        places = places[..., None] * totals.shape[1] + np.arange(totals.shape[1])
    np.add.at(totals.reshape(-1), places.ravel(), amounts.ravel())


def sum_by(groups: Indices, amounts: Numbers, count: int) -> Numbers:
    """The sum of the amounts in each of `count` groups."""
    if amounts.ndim == 1 and amounts.dtype == float and len(groups):
        return np.bincount(groups, amounts, count)
    totals = np.zeros((count, *amounts.shape[1:]), dtype=amounts.dtype)
    add_at(totals, groups, amounts)
    return totals


def along(numbers: Numbers, like: Numbers) -> Numbers:
    """One-dimensional numbers, shaped to be the same for every loading of `like`."""
    return numbers[:, None] if like.ndim > 1 else numbers


def places_within(groups: Indices) -> Indices:
    """For sorted groups, each entry's place in its own."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


class Sums:
    """A fixed map that adds entry `members[i]` of its argument to entry `groups[i]` of its result."""

    def __init__(self, groups: ArrayLike, members: ArrayLike, shape: tuple[int, int]) -> None:
        self._groups, self._members = np.asarray(groups, dtype=np.intp), np.asarray(members, dtype=np.intp)
        self._count, self._matrix = shape[0], None
        if shape[0] * shape[1] <= min(8 * len(self._groups) + 4096, 2**20):
            cells = np.bincount(self._groups * shape[1] + self._members, minlength=shape[0] * shape[1])
            self._matrix = cells.reshape(shape).astype(float)

    def __call__(self, numbers: Numbers) -> Numbers:
        if self._matrix is not None:
            if numbers.dtype == complex and numbers.ndim > 1:  # as pairs of floats, which is a quarter of the work
                return np.asarray(self._matrix @ np.ascontiguousarray(numbers).view(float)).view(complex)
            if numbers.dtype != object:
                return self._matrix @ numbers
            if all(type(number) is int for number in numbers) and numbers.sum() < 2**53:  # floats hold these exactly
                return (self._matrix @ numbers.astype(float)).astype(np.int64).astype(object)
        return sum_by(self._groups, numbers.take(self._members, axis=0), self._count)
