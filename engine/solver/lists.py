"""Many short lists of whole numbers in two arrays: a sparse pattern by rows, with little cost for each call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from .sums import Indices, Numbers

Mask = NDArray[np.bool_]


class Lists:
    def __init__(self, lengths: Indices, entries: Indices) -> None:
        """`entries` has one list after another."""
        self.lengths, self.entries, self.starts = lengths, entries, lengths.cumsum() - lengths

    @classmethod
    def of(cls, matrix: Any) -> "Lists":
        return cls(np.diff(matrix.indptr).astype(np.intp), matrix.indices.astype(np.intp))

    @classmethod
    def joined(cls, parts: Sequence["Lists"]) -> "Lists":
        return cls(np.concatenate([it.lengths for it in parts]), np.concatenate([it.entries for it in parts]))

    @property
    def rows(self) -> Indices:
        """The list that each entry is in."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def matrix(self, width: int) -> Any:
        parts = np.ones(len(self.entries), dtype=bool), self.entries, np.append(self.starts, len(self.entries))
        return scipy.sparse.csr_array(parts, shape=(len(self.lengths), width))

    def reduce(self, operation: np.ufunc, values: Numbers) -> Numbers:
        """Over the values that each list points to. No list may be empty."""
        return operation.reduceat(values[self.entries], self.starts)

    def take(self, rows: Indices) -> "Lists":
        lengths = self.lengths[rows]
        shifts = (self.starts[rows] - (lengths.cumsum() - lengths)).repeat(lengths)
        return Lists(lengths, self.entries[shifts + np.arange(len(shifts))])

    def where(self, kept: Mask) -> "Lists":
        """Only some of the entries. No list may be empty to begin with."""
        return Lists(np.add.reduceat(kept, self.starts, dtype=np.intp), self.entries[kept])

    def among(self, kept: Mask) -> "Lists":
        """Only the entries that point to what is kept, numbered afresh."""
        lists = self.where(kept[self.entries])
        return Lists(lists.lengths, (kept.cumsum() - 1)[lists.entries])

    def expanded(self, meanings: "Lists") -> "Lists":
        """With each entry replaced by the list that it points to."""
        parts = meanings.take(self.entries)
        return Lists(np.bincount(self.rows, parts.lengths, len(self.lengths)).astype(np.intp), parts.entries)

    def padded(self, rows: Indices, filler: int) -> Indices:
        """Some lists as the columns of a table."""
        lengths = self.lengths[rows]
        places = np.arange(lengths.max())[:, None]
        return np.where(places < lengths, self.entries.take(self.starts[rows] + places, mode="clip"), filler)
