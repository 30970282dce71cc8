"""A night as one sparse Markov chain on (money, rung, state)."""

from typing import Any, NamedTuple

import numpy as np
import scipy

from ..progress import checkpoint
from ..solver import Indices
from .graphs import reached
from .ledger import Ledger

MAX_MOVES = 6_000_000
MAX_WORK = 2_500_000_000  # moves × rolls
ROLL_WORK = 10_000  # what a roll costs however few the moves
BLOCK = 8192  # nodes whose moves are worked out together, so that they stay in the cache


class Chain(NamedTuple):
    """Playing nodes come first, by their money. Then come the amounts at which a night stops, and last a sink.

    The sink takes whatever leaves the span of money that the chain was built for.
    """

    matrix: Any
    """Sparse, with a column of moves for each node. A node that does not play stays put."""
    money: Indices
    """For each node but the sink."""
    cell: Indices
    """For each playing node, its place in the grid of amounts × rungs × states."""
    row: Indices
    stake: Indices
    start: int

    @property
    def playing(self) -> int:
        return len(self.cell)


def size(ledger: Ledger, low: int, high: int) -> int:
    """About how many moves a chain over this span has."""
    return ((high - low) // ledger.stride + 1) * len(ledger.ladder) * int(ledger.first[len(ledger.standing)])


def build(ledger: Ledger, low: int, high: int) -> Chain:
    """With a progression, money must stay put until a round ends, since the stake is read off it."""
    states, rungs, stride = len(ledger.standing), len(ledger.ladder), ledger.stride
    low = -(-low // stride) * stride
    money = np.arange(low, high + 1, stride)[:, None, None]
    stakes = ledger.stake_for(np.arange(rungs)[:, None], money)
    rows = ledger.row_for(money, np.arange(states), stakes).ravel()
    cell = np.flatnonzero(rows != ledger.stopped)
    playing, levels = len(cell), len(money)
    numbers = np.full(len(rows), -1, np.int32)
    numbers[cell] = np.arange(playing)
    level, rung = np.divmod(cell // states, rungs)
    row, stake = rows[cell], np.broadcast_to(stakes, (levels, rungs, 1))[level, rung, 0]
    counts = np.diff(ledger.first)[row]
    first = np.append(0, counts.cumsum())

    targets, chances = np.empty(first[-1], np.int32), np.empty(first[-1])
    flat_gains = ledger.gain(np.arange(len(ledger.row)), ledger.ladder[0]) // stride
    leaving, ends, over = [], [], []
    for at in range(0, playing, BLOCK):
        checkpoint()
        block, span = slice(at, at + BLOCK), slice(first[at], first[min(at + BLOCK, playing)])
        repeats = counts[block]
        move = np.arange(span.start, span.stop) + (ledger.first[row[block]] - first[:-1][block]).repeat(repeats)
        state = ledger.target.take(move)
        onward: Indices | int = 0
        if ledger.flat:
            gain = flat_gains.take(move)
        else:
            gain = ledger.gain(move, stake[block].repeat(repeats)) // stride
            onward = ledger.rung_after(rung[block].repeat(repeats), gain)
        after = level[block].repeat(repeats) + gain
        inside = after.clip(0, levels - 1)
        targets[span], chances[span] = (
            numbers.take((inside * rungs + onward) * states + state),
            ledger.chance.take(move),
        )
        out = np.flatnonzero((inside != after) | (targets[span] < 0))
        amount = after[out] * stride + low
        leaving.append(out + span.start)
        ends.append(amount)
        over.append(ledger.row_for(amount, state[out], ledger.ladder[0]) == ledger.stopped)

    left, stopped = np.concatenate(leaving), np.concatenate(over)
    finals, which = np.unique(np.concatenate(ends)[stopped], return_inverse=True)
    nodes = playing + len(finals) + 1
    targets[left] = nodes - 1
    targets[left[stopped]] = playing + which
    rest = np.arange(playing, nodes, dtype=np.int32)
    columns = np.append(first, first[-1] + rest - playing + 1).astype(np.int32)
    entries = np.append(chances, np.ones(len(rest))), np.append(targets, rest), columns
    matrix = scipy.sparse.csc_array(entries, (nodes, nodes))
    start = int(numbers[-low // stride * rungs * states])
    chain = Chain(matrix, np.append(level * stride + low, finals), cell, row, stake, start)
    return chain if ledger.flat else _pruned(chain)


def moves_of(chain: Chain) -> tuple[Indices, Indices]:
    """The source and the target of each entry of the matrix."""
    return np.repeat(np.arange(chain.matrix.shape[0]), np.diff(chain.matrix.indptr)), chain.matrix.indices


def _pruned(chain: Chain) -> Chain:
    """Without the nodes that the night cannot reach, as most pairs of a rung and an amount are."""
    source, target = moves_of(chain)
    kept = reached(source, target, np.arange(chain.matrix.shape[0]) == chain.start)
    kept[-1] = True
    numbers, moves, playing = (kept.cumsum() - 1).astype(np.int32), kept[source], kept[: chain.playing]
    columns = np.append(0, np.diff(chain.matrix.indptr)[kept].cumsum()).astype(np.int32)
    matrix = scipy.sparse.csc_array(
        (chain.matrix.data[moves], numbers[target[moves]], columns), (len(columns) - 1,) * 2
    )
    nodes = chain.cell[playing], chain.row[playing], chain.stake[playing]
    return Chain(matrix, chain.money[kept[:-1]], *nodes, int(numbers[chain.start]))
