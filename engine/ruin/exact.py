"""The exact night: its chain stepped forward for a number of rolls, or solved to the end."""

import math

import numpy as np
import scipy

from ..dice import Floats
from ..progress import checkpoint
from ..solver import Indices
from .chain import Chain, build, moves_of, size
from .graphs import reached
from .ledger import FAR, Ledger
from .play_out import LEAK, PlayOut, closing, play_out
from .tally import QUANTILES, SAMPLE_NIGHTS, Course, Tally, marks

MAX_MOVES = 6_000_000
MAX_WORK = 2_500_000_000  # moves × rolls
ROLL_WORK = 10_000  # what a roll costs however few the moves
MAX_MOVES_SOLVED = 500_000
MAX_BAND = 300_000_000  # nodes × the nodes that one move can span, which bounds the factorisation
MAX_OUTCOMES = 20_000_000  # amounts × the ways to play out from each
WORTH_CUTTING = 2_000_000  # moves × rolls
UNSEEN = 1e-16  # the share of the chance of ending ahead that may be left beyond the chain's span
VANISHED = 1e-290


def exact(ledger: Ledger, rolls: int | None, effort: float = 1) -> Tally | None:
    """None if it would take more than this share of the largest calculation, or floats cannot be trusted with it."""
    pays_in_a_round = bool(ledger.target[ledger.paying].any())
    if not ledger.flat and (pays_in_a_round or len(ledger.pays) > 1):
        return None
    low, high = ledger.floor, ledger.goal - 1
    gains = ledger.gain(np.arange(len(ledger.row)), ledger.ladder[-1])
    most_lost, most_won = int(gains.min(initial=0)), int(gains.max(initial=0))
    if rolls is None and not pays_in_a_round:
        closing(ledger)
        return _to_the_end(ledger, low, high, effort)
    if size(ledger, 0, 0) > effort * MAX_MOVES / 10 or not (ending := play_out(ledger, effort)):
        return None
    if ledger.target[ledger.paying & ledger.standing[ledger.target]].any():
        # While a bet stands, money can stray beyond ruin or the goal.
        low, high = low + most_lost + int(ending.gains.min()), high + most_won + int(ending.gains.max())
    if rolls is None:
        return _to_the_end(ledger, low, high, effort)

    low, high = min(0, max(low, rolls * most_lost)), min(high, rolls * most_won)
    top = high
    if ledger.goal == FAR and size(ledger, low, high) * rolls > WORTH_CUTTING:
        top = min(high, _far_ahead(ledger, rolls))
    while True:
        moves, outcomes = size(ledger, low, top), (top - low) // ledger.stride * len(ledger.ladder) * len(ending.gains)
        if max(moves / MAX_MOVES, outcomes / MAX_OUTCOMES) > effort:
            return None
        chain = build(ledger, low, top)
        if (chain.matrix.nnz + ROLL_WORK) * rolls > effort * MAX_WORK:
            return None
        if tally := _for_rolls(ledger, chain, ending, rolls, whole=top == high):
            return tally
        top = min(high, 2 * top)


def _far_ahead(ledger: Ledger, rolls: int) -> int:
    """A first guess at more than a night will ever have won: ten standard deviations."""
    states = len(ledger.standing)
    moves = np.arange(ledger.first[states])
    gain, share = ledger.gain(moves, ledger.ladder[0]).astype(float), np.eye(1, states)[0]
    for _ in range(12):
        flow = share[ledger.row[moves]] * ledger.chance[moves]
        share = (share + np.bincount(ledger.target[moves], flow, states)) / 2
    return int(max(0, flow @ gain) * rolls + 10 * math.sqrt(flow @ gain**2 * rolls) + 4 * max(1, gain.max()))


def _for_rolls(ledger: Ledger, chain: Chain, ending: PlayOut, rolls: int, whole: bool) -> Tally | None:
    """None if the chain's span was cut, and too much of the chance went beyond it."""
    playing, matrix = chain.playing, chain.matrix
    levels = np.flatnonzero(np.diff(chain.money[:playing], prepend=-FAR))
    amounts = chain.money[np.append(levels, np.arange(playing, len(chain.money)))]
    groups, order = np.append(levels, np.arange(playing, len(chain.money) + 1)), np.argsort(amounts, kind="stable")
    mass, visits = np.zeros((2, matrix.shape[0]))
    mass[chain.start] = 1
    marked, by_amount, done = marks(rolls), [], 0
    for mark in marked.tolist():
        for roll in range(done, mark):
            visits += mass
            mass = matrix @ mass
            if roll % 4 == 0:
                checkpoint(roll / rolls)
            if roll % 32 == 0:
                mass[mass < VANISHED] = 0
        if not whole and mass[-1] > UNSEEN:
            return None
        by_amount.append(np.add.reduceat(mass, groups))
        done = mark
    sums = np.array(by_amount).take(order, axis=1).cumsum(axis=1)
    quantiles = amounts[order][[row.searchsorted(QUANTILES - 1e-12) for row in sums]]

    # Nodes that share an amount and a rung share a stake, and are played out together.
    place, state = np.divmod(chain.cell, len(ledger.standing))
    fresh = np.diff(place, prepend=-1) > 0
    table = np.zeros((fresh.sum(), len(ledger.standing)))
    table[fresh.cumsum() - 1, state] = mass[:playing]
    money, stake = chain.money[:playing][fresh], chain.stake[fresh]
    steps = money[:, None] + ledger.rounded(np.outer(stake, ending.gains))
    tally = Tally(
        np.append(steps, chain.money[playing:]),
        np.append(table @ ending.chances, mass[playing:-1]),
        np.append(np.tile(ending.stuck, len(money)), np.zeros(len(chain.money) - playing, bool)),
        visits[:playing].sum() + table.sum(axis=0) @ ending.rolls,
        visits[:playing] @ (chain.stake * ledger.wagered[chain.row]) + stake @ table @ ending.wagered,
        Course(marked, quantiles, _samples(chain, rolls)),
    )
    return tally if whole or mass[-1] <= UNSEEN * tally.chances[tally.steps > 0].sum() else None


def _samples(chain: Chain, rolls: int) -> Indices:
    """Walks on the chain, by the same draws whatever the dice, so that they bend as the dice do."""
    first, target, chance = (
        memoryview(array) for array in (chain.matrix.indptr, chain.matrix.indices, chain.matrix.data)
    )
    walks = []
    for night in range(SAMPLE_NIGHTS):
        node, playing = chain.start, chain.playing
        walk = [node]
        for draw in np.random.default_rng(night).random(rolls).tolist():
            if node >= playing:
                break
            move, last, left = first[node], first[node + 1] - 1, draw
            while move < last and (left := left - chance[move]) >= 0:
                move += 1
            walk.append(node := target[move])
        walks.append(walk + [node] * (rolls + 1 - len(walk)))
    return chain.money.take(walks, mode="clip")


def _to_the_end(ledger: Ledger, low: int, high: int, effort: float) -> Tally | None:
    """Until ruin or the goal. The total chance gives it away if floats cannot be trusted with the system."""
    if size(ledger, low, high) > effort * (MAX_MOVES_SOLVED if ledger.flat else MAX_MOVES):
        return None
    chain = build(ledger, min(low, 0), high)
    playing, nodes = chain.playing, chain.matrix.shape[0]
    source, target = moves_of(chain)
    moving = source != target
    source, target, chance = source[moving], target[moving], chain.matrix.data[moving]
    band = playing * int(abs(source - target)[target < playing].max(initial=0))
    if max(len(source) / MAX_MOVES_SOLVED, band / MAX_BAND) > effort:
        return None
    live = reached(target, source, np.arange(nodes) >= playing) & (np.arange(nodes) < playing)
    stuck = np.arange(nodes - 1) < playing
    if not live[chain.start]:
        return Tally(chain.money, np.eye(1, nodes - 1, chain.start)[0], stuck, math.inf, math.nan)

    # Self-loops are dropped by dividing by the exits, as in the solver; pivots on the diagonal keep signs apart.
    exits = np.bincount(source, chance, nodes)
    source, target, chance = (array[live[source]] for array in (source, target, chance / exits[source]))
    departures = np.zeros(nodes)
    try:
        departures[live] = _departures(source, target, chance, live, chain.start)
    except RuntimeError:
        return None
    mass = np.where(live, 0, np.bincount(target, departures[source] * chance, nodes))[:-1]
    if not (abs(mass.sum() - 1) < LEAK and mass.min() >= 0):
        return None
    visits = (departures / np.where(live, exits, 1))[:playing]
    wagered = visits @ (chain.stake * ledger.wagered[chain.row])
    # Rounding leaks a little over a long night, and mostly from all outcomes alike.
    return Tally(chain.money, mass / mass.sum(), stuck, visits.sum(), wagered)


def _departures(source: Indices, target: Indices, chance: Floats, live: Indices, start: int) -> Floats:
    """How often each live node is left, on average."""
    numbers, count, inner = live.cumsum() - 1, int(live.sum()), live[target]
    diagonal = np.arange(count)
    places = np.append(diagonal, numbers[target[inner]]), np.append(diagonal, numbers[source[inner]])
    system = scipy.sparse.csc_array((np.append(np.ones(count), -chance[inner]), places), (count, count))
    factors = scipy.sparse.linalg.splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0)
    return np.asarray(factors.solve(np.eye(1, count, numbers[start])[0]))
