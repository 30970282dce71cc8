"""Simulated nights, played from the ledger's table in batches."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..dice import Floats
from ..inputs import InputError
from ..progress import Progress
from ..solver import Indices
from .ledger import FAR, Ledger
from .tally import Tally, checkpoints, quantiles

BATCH = 10_000
MAX_MOVES_TO_THE_END = 50_000
SLOTS = 4096


class Roller:
    """Draws rolls by look-up, and searches only where a slot straddles two rolls."""

    def __init__(self, chances: Floats, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.edges = np.cumsum(chances)[:-1] * SLOTS
        rolls = np.searchsorted(self.edges, np.arange(SLOTS + 1), side="right")
        self.slots = np.where(rolls[:-1] == rolls[1:], rolls[:-1], -1)

    def draw(self, count: int) -> Indices:
        places = self.random.random(count) * SLOTS
        rolls = self.slots.take(places.astype(np.intp))
        unsure = np.flatnonzero(rolls < 0)
        rolls[unsure] = np.searchsorted(self.edges, places[unsure], side="right")
        return rolls


def play(ledger: Ledger, roller: Roller, nights: int) -> Iterator[tuple[Indices, int]]:
    """The money of each night and how many still play, at the start and after every move. Reuses its array."""
    width = len(ledger.chances)
    idle = ledger.next_state.size  # an extra state, in which a stopped night stays put
    next_state = np.append(ledger.next_state * width, np.full(width, idle))
    gains = np.append(ledger.gains, np.zeros(width, np.intp))
    floors = np.append(ledger.floors[ledger.next_state], np.full(width, FAR))
    rows, money, playing = np.zeros(nights, np.intp), np.zeros(nights, np.intp), nights
    while True:
        yield money, playing
        if playing:
            moves = rows + roller.draw(nights)
            money += gains.take(moves)
            stopped = (money < floors.take(moves)) | (money >= ledger.goal)
            rows = next_state.take(moves)
            np.putmask(rows, stopped, idle)
            playing = nights - int(np.count_nonzero(stopped))


def simulated(ledger: Ledger, rolls: int | None, nights: int, seed: int, progress: Progress | None) -> Tally:
    """Memory does not grow with `nights`: only counts are kept, and the fan is taken from the first batch."""
    too_long = InputError("This night can last too long to follow to its end. Set a number of rolls.")
    if rolls is None and min(ledger.goal, -ledger.floors.max()) > MAX_MOVES_TO_THE_END * int(abs(ledger.gains).max()):
        raise too_long
    roller, finals = Roller(ledger.chances, seed), Counter[int]()
    fan: dict[int, Indices] = {}
    marks = set() if rolls is None else checkpoints(rolls)
    made = stopped = 0
    for done in range(0, nights, BATCH):
        size = min(BATCH, nights - done)
        for move, (money, playing) in enumerate(play(ledger, roller, size)):
            if move in marks and not done:
                fan[move] = quantiles(money, np.full(size, 1 / size))
            if move == rolls or (rolls is None and not playing):
                break
            if rolls is None and move >= MAX_MOVES_TO_THE_END:
                raise too_long
            if progress and move % 100 == 0:
                progress((done + (size * move / rolls if rolls else size - playing)) / nights)
            made += playing
        stopped += size - playing
        amounts, counts = np.unique(money, return_counts=True)
        finals.update(dict(zip(amounts.tolist(), counts.tolist(), strict=True)))
    steps, counts = np.array(list(finals.items())).T
    reached = counts[steps >= ledger.goal].sum()
    mean_rolls = made / nights * ledger.rolls_a_move
    return Tally(steps, counts / nights, (stopped - reached) / nights, reached / nights, mean_rolls, fan)
