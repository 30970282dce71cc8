"""Which nodes a set of moves can reach."""

import numpy as np
import scipy
from numpy.typing import NDArray

from ..solver import Indices

FEW_MOVES = 2000
FEW_SWEEPS = 8


def reached(source: Indices, target: Indices, starts: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The nodes that can be reached from the `starts`, which are among them."""
    found, size = starts.copy(), len(starts)
    if len(source) < FEW_MOVES:  # a few sweeps cost less than setting up a sparse matrix
        for _ in range(FEW_SWEEPS):
            fresh = target[found[source] & ~found[target]]
            if not len(fresh):
                return found
            found[fresh] = True
    seeds = np.flatnonzero(found)
    edges = np.append(source, np.full(len(seeds), size)), np.append(target, seeds)
    graph = scipy.sparse.csr_array((np.ones(len(edges[0])), edges), (size + 1, size + 1))
    found[scipy.sparse.csgraph.breadth_first_order(graph, size, return_predecessors=False)[1:]] = True
    return found
