"""Simulated nights, played from the ledger's moves in batches."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from ..dice import Floats
from ..inputs import InputError
from ..progress import checkpoint
from ..solver import Indices
from .ledger import FAR, MAX_MOVES_TO_THE_END, Ledger
from .play_out import Closing, closing
from .tally import QUANTILES, SAMPLE_NIGHTS, Course, Tally, marks

BATCH = 10_000
TABLE_BITS = 17


class Sampler:
    """Draws a move from each of some rows by look-up, and searches only where a slot straddles two moves."""

    def __init__(self, row: Indices, chance: Floats, rows: int, random: np.random.Generator) -> None:
        self.random, self.bits = random, min(12, max(4, TABLE_BITS - rows.bit_length()))
        sums = chance.cumsum()
        before = np.append(0, sums)[np.searchsorted(row, row)]
        within = np.where(np.diff(row, append=rows) > 0, 1, np.minimum(sums - before, 1))
        self.edges = (row + within) * 2**self.bits
        slots = np.arange(rows << self.bits)
        moves = np.searchsorted(self.edges, slots, side="right").clip(max=len(row) - 1)
        self.slots = np.where(self.edges[moves] >= slots + 1, moves, -1).astype(np.int32)

    def draw(self, rows: Indices) -> Indices:
        slots = rows << self.bits
        slots += self.random.bit_generator.random_raw(len(rows) // 4 + 1).view("<u2")[: len(rows)] >> 16 - self.bits
        moves = self.slots.take(slots).astype(np.intp)
        unsure = (moves < 0).nonzero()[0]
        places = slots[unsure] + self.random.random(len(unsure)) * (1 - 1e-9)
        moves[unsure] = self.edges.searchsorted(places, side="right")
        return moves


class Batch:
    """Nights in progress. One that is over keeps making a move that changes nothing."""

    def __init__(self, ledger: Ledger, nights: int) -> None:
        self.ledger = ledger
        self.money, self.row, self.rung, self.opening, self.state = np.zeros((5, nights), np.intp)
        self.stake: Any = ledger.stake_for(self.rung, self.money)
        self.moves = self.wagered = 0.0
        self.playing = nights
        # With a flat stake, the next row hangs only on the move and on whether the money is in a range.
        self._least = ledger.needs[ledger.target] * ledger.ladder[0] - ledger.held
        self._gains = ledger.gain(np.arange(len(ledger.row)), ledger.ladder[0])
        self._resting = ledger.row_for(np.full(len(ledger.row), FAR), ledger.target, 1)

    def advance(self, sampler: Sampler) -> None:
        ledger, move = self.ledger, sampler.draw(self.row)
        self.moves += self.playing
        self.state = ledger.target.take(move)
        if ledger.flat:
            self.wagered += ledger.wagered.take(self.row).sum() * self.stake
            self.money += self._gains.take(move)
            resting = ((self.money < self._least.take(move)) | (self.money >= ledger.goal)).nonzero()[0]
            self.row = self.state.copy()
            self.row[resting] = rows = self._resting.take(move.take(resting))
        else:
            self.wagered += ledger.wagered.take(self.row) @ self.stake
            self.money += ledger.gain(move, self.stake)
            gain = (self.money - self.opening) * (self.state == 0)
            self.rung = ledger.rung_after(self.rung, gain)
            self.opening += gain
            self.stake = ledger.stake_for(self.rung, self.opening)
            self.row = rows = ledger.row_for(self.money, self.state, self.stake)
        self.playing = len(move) - np.count_nonzero(rows == ledger.stopped)

    def play_out(self, ending: Closing, random: np.random.Generator) -> None:
        ledger, stake = self.ledger, np.broadcast_to(self.stake, self.money.shape)
        nights = ending.rolls.take(self.state).nonzero()[0]
        sampler = Sampler(ending.source, ending.chance, len(ending.rolls), random) if len(nights) else None
        for _ in range(MAX_MOVES_TO_THE_END):
            if not sampler or not len(nights):
                return
            checkpoint()
            state = self.state[nights]
            move, rolls = ending.moves[sampler.draw(state)], ending.rolls[state]
            self.moves += rolls.sum()
            self.wagered += (rolls * ledger.wagered[state + ledger.closing]) @ stake[nights]
            self.money[nights] += ledger.gain(move, stake[nights])
            self.state[nights] = ledger.target[move]
            nights = nights[ending.rolls[self.state[nights]] > 0]
        raise InputError("Under these dice a game can last too long to be played out at the end of the night.")


def _with_rest(ledger: Ledger) -> Ledger:
    """With one more move, for nights that are over."""
    return replace(
        ledger,
        row=np.append(ledger.row, ledger.stopped),
        target=np.append(ledger.target, 0),
        chance=np.append(ledger.chance, 1),
        pays=np.pad(ledger.pays, ((0, 0), (0, 1))),
        wagered=np.append(ledger.wagered, 0),
    )


def simulated(ledger: Ledger, rolls: int | None, nights: int, seed: int) -> Tally:
    """Memory does not grow with `nights`: only counts are kept, and the course is taken from the first batch."""
    too_long = InputError("This night can last too long to follow to its end. Set a number of rolls.")
    reach = MAX_MOVES_TO_THE_END * int(abs(ledger.pays).sum(axis=0).max() * ledger.ladder[-1])
    ending, ledger, random = closing(ledger), _with_rest(ledger), np.random.default_rng(seed)
    if rolls is None and min(ledger.goal, -ledger.floor) > reach and not ending.stuck.any():
        raise too_long
    sampler, finals = Sampler(ledger.row, ledger.chance, ledger.stopped + 1, random), Counter[int]()
    marked, quantiles, samples = marks(rolls or 0), [], []
    made = wagered = 0.0
    for done in range(0, nights, BATCH):
        batch = Batch(ledger, size := min(BATCH, nights - done))
        for move in range((MAX_MOVES_TO_THE_END if rolls is None else rolls) + 1):
            if move and batch.playing:
                batch.advance(sampler)
            if not done and rolls is not None:
                samples.append(batch.money[:SAMPLE_NIGHTS].tolist())
                if move == marked[len(quantiles)]:
                    quantiles.append(np.sort(batch.money)[np.ceil(QUANTILES * size).astype(int) - 1])
            elif not batch.playing:
                break
            if move % 32 == 0:
                checkpoint((done + (size * move / rolls if rolls else size - batch.playing)) / nights)
                if rolls is None and batch.playing == np.count_nonzero(ending.stuck[batch.state]):
                    break
        else:
            if rolls is None:
                raise too_long
        batch.play_out(ending, random)
        made, wagered = made + batch.moves, wagered + batch.wagered
        keys, counts = np.unique(2 * batch.money + ending.stuck[batch.state], return_counts=True)
        finals.update(dict(zip(keys.tolist(), counts.tolist(), strict=True)))
    keys, counts = np.array(list(finals.items())).T
    course = None if rolls is None else Course(marked, np.array(quantiles), np.array(samples).T)
    return Tally(keys // 2, counts / nights, keys % 2 == 1, made / nights, wagered / nights, course)
