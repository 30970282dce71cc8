"""Eliminating the states of cycles without one subtraction: the method of Grassmann, Taksar and Heyman (1985).

A pivot is the sum of the weights that leave a state, never 1 minus the weight that stays. With only sums, products
and quotients of non-negative numbers, floats keep their relative accuracy however lopsided the dice are.

Tables are shaped (rows, columns, fronts, loadings).
"""

from typing import Any, NamedTuple

import numpy as np

from ..progress import checkpoint
from .fronts import NARROW, Batch, Fronts
from .sums import Numbers, add_at

BLOCK = 32  # pivots; more are split in two, which turns most of the work into matrix products


class Factor(NamedTuple):
    """What the elimination of one batch leaves."""

    batch: Batch
    visits: Numbers
    """From each pivot, the mean visits to each pivot before the boundary is reached."""
    onward: Numbers
    """From each pivot, the chance that each state of the boundary is the first reached."""
    inward: Numbers
    """From one move of each boundary state, the mean visits to each pivot."""


def eliminate(fronts: Fronts, moves: Numbers, exits: Numbers, one: Any) -> tuple[list[Factor], Numbers]:
    """The factors and each state's pivot, from the weights of the moves and of leaving, a column for each loading."""
    work = np.zeros((fronts.workspace, exits.shape[1]), dtype=exits.dtype)
    work[fronts.exits], work[fronts.padding] = exits, one
    add_at(work, fronts.moves, moves)
    factors, pivots = [], np.empty((len(exits) + 1, exits.shape[1]), dtype=exits.dtype)
    for batch in fronts.batches:
        checkpoint()
        (own, count), size = batch.pivots.shape, len(batch.pivots) + len(batch.boundary)
        if batch.narrow:
            table = work[batch.space].reshape(size, size + 1, count, -1)
        else:
            table = work[batch.space].reshape(count, size, size + 1, -1).transpose(1, 2, 0, 3)
        visits, onward, inward, rest, pivots[batch.pivots] = _reduce(table, own, one)
        factors.append(Factor(batch, visits, onward, inward))
        if batch.narrow:
            add_at(work, batch.rows[:, None] + batch.columns, rest)
        else:
            places = np.add(batch.rows.T[:, :, None], batch.columns.T[:, None], order="C")
            add_at(work, places, rest.transpose(2, 0, 1, 3))
    return factors, pivots[:-1]


def substitute(factors: list[Factor], numbers: Numbers, backward: bool) -> Numbers:
    """The visits that follow from the mass entering each state; or, backward, the values that follow from rewards."""
    numbers = np.concatenate([numbers, np.zeros_like(numbers[:1])])
    product = "ij...,j...->i..." if backward else "ji...,j...->i..."
    for batch, _, onward, inward in factors:
        if len(batch.boundary):
            add_at(numbers, batch.boundary, np.einsum(product, inward if backward else onward, numbers[batch.pivots]))
    for batch, visits, onward, inward in reversed(factors):
        if numbers.dtype == object:
            checkpoint()
        result = np.einsum(product, visits, numbers[batch.pivots])
        if len(batch.boundary):
            result += np.einsum(product, onward if backward else inward, numbers[batch.boundary])
        numbers[batch.pivots] = result
    return numbers[:-1]


def _reduce(table: Numbers, own: int, one: Any) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers]:
    """Eliminate the first states of a table: the parts of a `Factor`, the table that remains, and the pivots."""
    visits, pivots = _invert(table[:own, :own], table[:own, own:].sum(axis=1), one)
    if own == len(table):
        return visits, table[:own, :0].copy(), table[:0, :own].copy(), table[own:, own:], pivots
    onward, inward = _times(visits, table[:own, own:]), _times(table[own:, :own], visits)
    if not pivots.all():
        onward[:, -1] += (visits * (pivots == 0)).sum(axis=1)
    rest = _times(table[own:, :own], onward)
    rest += table[own:, own:]
    return visits, onward[:, :-1], inward, rest, pivots


def _invert(within: Numbers, leaving: Numbers, one: Any) -> tuple[Numbers, Numbers]:
    """The fundamental matrix, by Gauss–Jordan, and the pivots. A pivot of 0 is a trap, and is given a leak of 1."""
    size, shape = len(within), within.shape[2:]
    if size == 1:
        return one / np.where(leaving == 0, one, leaving)[None], leaving
    if size > BLOCK:
        return _invert_by_halves(np.concatenate([within, leaving[:, None]], axis=1), one)
    if leaving[0].size > size:
        table = np.zeros((size, 2 * size + 1, *shape), dtype=within.dtype)
    else:
        table = np.zeros((*shape, 2 * size + 1, size), dtype=within.dtype).transpose(3, 2, 0, 1)
    table[:, :size], table[:, size] = within, leaving
    table[np.arange(size), np.arange(size + 1, 2 * size + 1)] = one
    pivots = np.empty_like(leaving)
    for at in range(size):
        live = table[:, at + 1 : size + at + 2]
        pivot = pivots[at] = np.add.reduce(live[at, : size - at])
        if np.count_nonzero(pivot) < pivot.size:
            live[at, size - at - 1][pivot == 0] = one
            pivot = np.where(pivot == 0, one, pivot)
        row = live[at] / pivot
        live += table[:, at, None] * row
        live[at] = row
    return table[:, size + 1 :], pivots


def _invert_by_halves(table: Numbers, one: Any) -> tuple[Numbers, Numbers]:
    checkpoint()
    first, onward, inward, rest, early = _reduce(table, len(table) // 2, one)
    second, late = _invert(rest[:, :-1], rest[:, -1], one)
    back = _times(second, inward)
    top = np.concatenate([first + _times(onward, back), _times(onward, second)], axis=1)
    return np.concatenate([top, np.concatenate([back, second], axis=1)]), np.concatenate([early, late])


def _times(left: Numbers, right: Numbers) -> Numbers:
    if len(left) + right.shape[1] <= NARROW:
        return left * right if len(right) == 1 else np.einsum("ij...,jk...->ik...", left, right)
    return (_stacked(left) @ _stacked(right)).transpose(2, 3, 0, 1)


def _stacked(table: Numbers) -> Numbers:
    """As matrices that BLAS can take, whose rows must be contiguous."""
    matrices = table.transpose(2, 3, 0, 1)
    return matrices if matrices.strides[-1] == table.itemsize else np.ascontiguousarray(matrices)
