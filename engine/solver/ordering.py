"""An order of elimination that keeps a sparse chain sparse: multiple minimum degree (Liu, 1985).

Eliminating a state joins all its neighbours, so those with few go first. Each round takes many at once, no two of
them neighbours, so that numpy can work on them together. States with the same neighbours go as one *front*.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from ..inputs import InputError
from ..progress import checkpoint
from .sums import Indices

SMALL = 3  # states; what is left of a cycle is then one front
MAX_JOINS = 10**8


class Round(NamedTuple):
    """Two sparse patterns, of fronts by states."""

    pivots: Any
    boundary: Any
    """The states, eliminated later, that a front's pivots lead to or come from."""


def too_dense() -> InputError:
    return InputError("This game has a cycle of too many states, too closely knit, to solve. Make it remember less.")


def minimum_degree(source: Indices, target: Indices, component: Indices) -> Iterator[Round]:
    """For states numbered from 0, with moves only within each component."""
    size, random = len(component), np.random.default_rng(0)
    states = np.arange(size)
    graph = _pattern(np.r_[source, target, states], np.r_[target, source, states], (size, size))
    owner = states  # the node of the graph that each of the states that are left belongs to
    while len(states):
        checkpoint()
        _, kept, merged = np.unique(_likeness(graph, np.bincount(owner), component, random), True, True)
        if len(kept) < len(merged):
            order = np.argsort(kept)  # nodes stay in the order of the walk, in which neighbours are near
            kept, owner = kept[order], np.argsort(order)[merged[owner]]
            graph, component = graph[kept][:, kept], component[kept]
        weight = np.bincount(owner)
        chosen = _independent(graph, graph @ weight - weight, random)
        members, rest = _pattern(owner, states, (len(weight), size)), np.flatnonzero(~chosen)
        joins = graph[np.flatnonzero(chosen)][:, rest]
        if (np.diff(joins.indptr).astype(float) ** 2).sum() > MAX_JOINS:
            raise too_dense()
        yield Round(members[np.flatnonzero(chosen)], joins @ members[rest])
        graph, component = graph[rest][:, rest] + joins.T.tocsr() @ joins, component[rest]
        left = ~chosen[owner]
        states, owner = states[left], (np.cumsum(~chosen) - 1)[owner[left]]


def _pattern(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Any:
    return scipy.sparse.csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shape)


def _likeness(graph: Any, weight: Indices, component: Indices, random: np.random.Generator) -> Indices:
    """A label shared by nodes with the same neighbours, and by all of a component that is small or mostly joined."""
    left = np.bincount(component, weight)[component]
    joined = np.bincount(component, weight * (graph @ weight))[component]
    neighbours = graph @ random.integers(2**63, size=len(weight))
    return np.where((left <= SMALL) | (joined - left > 0.6 * left * (left - 1)), component, neighbours)


def _independent(graph: Any, degree: Indices, random: np.random.Generator) -> NDArray[np.bool_]:
    """Nodes of low degree, no two of them neighbours, by Luby's method: each beats all the neighbours still open."""
    rank = degree + random.random(len(degree))
    chosen, still_open = np.zeros(len(degree), dtype=bool), degree <= np.median(degree)
    while still_open.any():
        ranks = np.where(still_open, rank, np.inf)
        chosen |= still_open & (np.minimum.reduceat(ranks[graph.indices], graph.indptr[:-1]) == ranks)
        still_open &= ~(graph @ chosen)
    return chosen
