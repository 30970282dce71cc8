"""Planning the elimination of cycles by the multifrontal method (Duff and Reid, 1983).

A front is a small dense table of weights: a row for each of its pivots and then each state of its boundary, the same
columns, and a last column for leaving the cycle. Eliminating the pivots leaves a table on the boundary, which is
added to the parent front. Fronts of like size are padded and stacked in a batch, and all lie in one flat workspace.
"""

from typing import NamedTuple

import numpy as np

from ..progress import checkpoint
from .lists import Lists
from .ordering import minimum_degree, too_dense
from .sums import Indices

MAX_WORKSPACE = 4 * 10**7
MAX_WORK = 5 * 10**10
NARROW = 12  # a batch of fronts up to this size is laid out with the fronts running fastest
PADDING = 2_000  # entries that cost about as much as one more batch


class Batch(NamedTuple):
    pivots: Indices
    """(pivots, fronts): the states, padded with one past the last."""
    boundary: Indices
    """(boundary, fronts), likewise."""
    space: slice
    rows: Indices
    """(boundary, fronts): where in the workspace each boundary state's row of the parent starts."""
    columns: Indices
    """(boundary + 1, fronts): how far along that row its column is, and then the column for leaving."""

    @property
    def narrow(self) -> bool:
        return len(self.pivots) + len(self.boundary) <= NARROW


class Fronts(NamedTuple):
    batches: list[Batch]
    moves: Indices
    """Where in the workspace each move's weight goes."""
    exits: Indices
    """Where each state's weight of leaving goes."""
    padding: Indices
    """Where the same goes for the pivots that only pad a batch."""
    workspace: int
    work: int


def plan_fronts(source: Indices, target: Indices, component: Indices) -> Fronts:
    """For states numbered from 0, with moves only between different states of a component."""
    rounds = list(minimum_degree(source, target, component))
    pivots, boundary = map(Lists.joined, zip(*rounds, strict=True))
    home = np.empty(len(component), dtype=np.intp)
    home[pivots.entries] = pivots.rows
    parent = _parents(boundary, home)
    groups = _batched(_heights(parent), pivots.lengths, boundary.lengths)
    layout = _Layout(pivots, boundary, groups)

    batches, padding = [], []
    for fronts in groups:
        checkpoint()
        own, around = pivots.padded(fronts, len(component)), boundary.padded(fronts, len(component))
        real, above = around < len(component), parent[fronts]
        places = layout.place(above, around) * real
        rows = (layout.start[above] + places * layout.row[above]) * real
        columns = np.vstack([places, layout.size[above]]) * layout.column[above]
        first = int(layout.start[fronts[0]])
        size = len(own) + len(around)
        batches.append(Batch(own, around, slice(first, first + size * (size + 1) * len(fronts)), rows, columns))
        place, front = np.nonzero(own == len(component))
        padding.append(layout.entry(fronts[front], place, size))

    front = np.minimum(home[source], home[target])
    moves = layout.entry(front, layout.place(front, source), layout.place(front, target))
    exits = layout.entry(home, layout.place(home, np.arange(len(home))), layout.size[home])
    return Fronts(batches, moves, exits, np.concatenate(padding), layout.workspace, layout.work)


class _Layout:
    """Where each front lies in the workspace, and where each state lies in a front."""

    def __init__(self, pivots: Lists, boundary: Lists, groups: list[Indices]) -> None:
        counts, borders = pivots.lengths, boundary.lengths
        self.start, self.row, self.column, self.size, padded = np.zeros((5, len(counts)), dtype=np.intp)
        self.workspace = self.work = 0
        for fronts in groups:
            count, size = len(fronts), int(counts[fronts].max() + borders[fronts].max())
            step, column = (1, count) if size <= NARROW else (size * (size + 1), 1)
            self.start[fronts] = self.workspace + step * np.arange(count)
            self.row[fronts], self.column[fronts] = column * (size + 1), column
            self.size[fronts], padded[fronts] = size, counts[fronts].max()
            self.workspace += count * size * (size + 1)
            self.work += count * size * (size + 1) * int(counts[fronts].max())
        if self.workspace > MAX_WORKSPACE or self.work > MAX_WORK:
            raise too_dense()
        inner, outer, self._stride = pivots.rows, boundary.rows, len(pivots.entries) + 1
        keys = np.r_[inner * self._stride + pivots.entries, outer * self._stride + boundary.entries]
        places = np.arange(len(keys)) - np.r_[pivots.starts[inner], (len(inner) + boundary.starts - padded)[outer]]
        order = np.argsort(keys)
        self._keys, self._places = keys[order], places[order]

    def place(self, front: Indices, state: Indices) -> Indices:
        return self._places.take(np.searchsorted(self._keys, front * self._stride + state), mode="clip")

    def entry(self, front: Indices, row: Indices, column: Indices | int) -> Indices:
        return self.start[front] + row * self.row[front] + column * self.column[front]


def _parents(boundary: Lists, home: Indices) -> Indices:
    """The first front to eliminate some of each front's boundary; a front with no boundary is its own parent."""
    parent, bounded = np.arange(len(boundary.lengths)), boundary.lengths > 0
    parent[bounded] = np.minimum.reduceat(home[boundary.entries], boundary.starts[bounded])
    return parent


def _heights(parent: Indices) -> Indices:
    height = [0] * len(parent)
    for front, above in enumerate(parent.tolist()):
        if above != front and height[above] <= height[front]:
            height[above] = height[front] + 1
    return np.array(height)


def _batched(height: Indices, counts: Indices, borders: Indices) -> list[Indices]:
    """The fronts of each height, largest first, cut into batches where padding would cost more than a cut."""
    sizes = counts + borders
    order = np.lexsort((-sizes, height))
    groups = []
    for fronts in np.split(order, np.flatnonzero(np.diff(height[order])) + 1):
        while len(fronts):
            padded = np.maximum.accumulate(counts[fronts]) + np.maximum.accumulate(borders[fronts])
            used = np.cumsum(sizes[fronts] ** 2)
            wasteful = padded**2 * np.arange(1, len(fronts) + 1) > 1.5 * used + PADDING
            cut = int(wasteful.argmax()) or len(fronts)
            groups.append(fronts[:cut])
            fronts = fronts[cut:]
    return groups
