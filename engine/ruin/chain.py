"""The exact night: one sparse Markov chain on (money, state)."""

import math
from typing import Any, NamedTuple

import numpy as np
import scipy

from ..dice import Floats
from ..progress import Progress
from ..solver import Indices
from ..solver.timeline import VANISHED
from .ledger import Ledger
from .tally import Tally, checkpoints, quantiles

MAX_MOVES = 6_000_000
MAX_WORK = 2_500_000_000  # moves × rolls
MAX_MOVES_TO_THE_END = 500_000
MAX_BAND = 300_000_000  # nodes × the nodes that one move can span, which bounds the factorisation


class Chain(NamedTuple):
    """Playing nodes come first, then one node for each amount at which a night can stop."""

    sources: Indices
    targets: Indices
    chances: Floats
    steps: Indices
    """The money at each node."""
    playing: int
    start: int


def _span(ledger: Ledger, rolls: int | None) -> tuple[int, int]:
    """The least and the most money with which a roll can be made."""
    low, high = int(ledger.floors.min()), ledger.goal - 1
    if rolls is None:
        return low, high
    return max(low, rolls * int(ledger.gains.min(initial=0))), min(high, rolls * int(ledger.gains.max(initial=0)))


def work(ledger: Ledger, rolls: int | None) -> float:
    """Roughly the share of the largest exact calculation that this night needs."""
    low, high = _span(ledger, rolls)
    width, states = high - low + 1, len(ledger.floors)
    moves = width * ledger.gains.size
    if rolls is None:
        band = width * states**2 * min(width, int(np.ptp(ledger.gains)) + 1)
        return max(moves / MAX_MOVES_TO_THE_END, band / MAX_BAND)
    return max(moves / MAX_MOVES, (moves + 10_000) * rolls / MAX_WORK)


def _chain(ledger: Ledger, rolls: int | None) -> Chain:
    low, high = _span(ledger, rolls)
    covered = np.arange(low, high + 1)[:, None] >= ledger.floors
    numbers = covered.cumsum().reshape(covered.shape) - 1
    levels, states = np.nonzero(covered)
    after, next_state = levels[:, None] + ledger.gains[states], ledger.next_state[states]
    inside = np.clip(after, 0, high - low)
    stopped = (inside != after) | ~covered[inside, next_state]
    targets = numbers[inside, next_state]
    finals, which = np.unique(after[stopped], return_inverse=True)
    targets[stopped] = len(levels) + which
    sources = np.repeat(np.arange(len(levels)), len(ledger.chances))
    steps = np.append(levels, finals) + low
    return Chain(sources, targets.ravel(), np.tile(ledger.chances, len(levels)), steps, len(levels), numbers[-low, 0])


def _tally(ledger: Ledger, chain: Chain, mass: Floats, mean_rolls: float, fan: dict[int, Indices]) -> Tally:
    stopped, reached = mass[chain.playing :], chain.steps[chain.playing :] >= ledger.goal
    return Tally(chain.steps, mass, stopped[~reached].sum(), stopped[reached].sum(), mean_rolls, fan)


def for_rolls(ledger: Ledger, rolls: int, progress: Progress | None) -> Tally:
    chain = _chain(ledger, rolls)
    size = len(chain.steps)
    stops = np.arange(chain.playing, size)
    moves = np.array([np.append(chain.targets, stops), np.append(chain.sources, stops)], dtype=np.int32)
    matrix = scipy.sparse.csr_array((np.append(chain.chances, np.ones(len(stops))), tuple(moves)), shape=(size, size))
    amounts, which = np.unique(chain.steps, return_inverse=True)
    mass = np.zeros(size)
    mass[chain.start] = 1
    fan, marks, made = {}, checkpoints(rolls), 0.0
    for roll in range(rolls + 1):
        if roll:
            made += mass[: chain.playing].sum()
            mass = matrix @ mass
        if roll in marks:
            mass[mass < VANISHED] = 0
            fan[roll] = quantiles(amounts, np.bincount(which, mass).astype(float))
            if progress:
                progress(roll / max(rolls, 1))
    return _tally(ledger, chain, mass, made, fan)


def to_the_end(ledger: Ledger) -> Tally | None:
    """Until ruin or the goal. None if floats cannot be trusted with it, which the total chance gives away."""
    chain = _chain(ledger, None)
    size = len(chain.steps)
    moving = (chain.sources != chain.targets) & (chain.chances > 0)
    sources, targets, chances = chain.sources[moving], chain.targets[moving], chain.chances[moving]
    live = _can_stop(sources, targets, chain.playing, size)
    mass = np.zeros(size)
    if not live[chain.start]:
        mass[chain.start] = 1
        return _tally(ledger, chain, mass, math.inf, {})

    # Self-loops are dropped by dividing by the exits, as in the solver; pivots on the diagonal keep signs apart.
    exits = np.bincount(sources, chances, size)
    onward = scipy.sparse.csr_array((chances / exits[sources], (targets, sources)), shape=(size, size))[:, live]
    system = scipy.sparse.eye_array(live.sum()) - onward[live]
    try:
        factors = scipy.sparse.linalg.splu(system.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0)
    except RuntimeError:
        return None
    departures = factors.solve((np.arange(size) == chain.start)[live].astype(float))
    mass = np.where(live, 0, onward @ departures)
    if not (abs(mass.sum() - 1) < 1e-9 and mass.min() >= 0):
        return None
    mass /= mass.sum()  # rounding leaks a little over a long night, and mostly from all outcomes alike
    stuck = mass[: chain.playing].any()
    rolls = math.inf if stuck else (departures / exits[live]).sum() * ledger.rolls_a_move
    return _tally(ledger, chain, mass, rolls, {})


def _can_stop(sources: Indices, targets: Indices, playing: int, size: int) -> Any:
    """Which playing nodes have some way to ruin or the goal."""
    backward = scipy.sparse.csr_array((np.ones(len(sources)), (np.minimum(targets, playing), sources)), (size + 1,) * 2)
    live = np.zeros(size + 1, dtype=bool)
    live[scipy.sparse.csgraph.breadth_first_order(backward, playing, return_predecessors=False)] = True
    live[playing] = False
    return live[:size]
