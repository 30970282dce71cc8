"""Playing a rule many times with seeded random rolls."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from ..dice import Dice, Floats
from ..inputs import InputError, as_int
from ..progress import Progress
from ..rule import Rule
from .chain import build_chain
from .visits import from_start

MAX_GAMES = 100_000_000
MAX_MOVES = 10**9
MAX_MOVES_A_GAME = 20_000
BATCH = 100_000


@dataclass(frozen=True)
class Simulation:
    """The share of games won and the mean net gain, each with its standard error."""

    games: int
    win: float
    win_error: float
    value: float
    value_error: float


class _Table:
    """A rule's moves, ready to draw from. Rolls that change nothing are left out, so rare exits cost no time."""

    def __init__(self, rule: Rule, dice: Dice, games: int) -> None:
        chain = build_chain(rule, dice)
        states = np.arange(len(chain.states))[:, None]
        cash, chances = chain.cash().astype(float), chain.roll_chances(dice)
        useful = np.where((chain.next_state == states) & (cash == 0), 0, chances)
        rates = useful.sum(axis=1)

        visits, _, recurrent_visits = from_start(chain.plan, chain.plan.events @ chances)
        trapped = np.zeros(len(states), dtype=bool) if recurrent_visits is None else recurrent_visits[: len(states)] > 0
        if (useful * cash)[trapped].any():
            raise InputError("Under these dice the game can go on paying for ever, so it cannot be simulated.")
        moves = float(visits[: len(states)] @ rates)
        if moves > MAX_MOVES_A_GAME or moves * games > MAX_MOVES:
            raise InputError(
                f"A game lasts about {moves:,.0f} moves under these dice: too long to simulate {games:,} times. "
                f"The limits are {MAX_MOVES_A_GAME:,} moves a game and {MAX_MOVES:,} in all."
            )

        # State s owns the stretch from s to s + 1 of one ladder, so one search draws every game's move.
        ladder = useful.cumsum(axis=1)
        ladder = states + ladder / np.where(rates > 0, ladder[:, -1], 1)[:, None]
        kept = useful > 0
        self.ladder, self.next_state, self.cash = ladder[kept], chain.next_state[kept], cash[kept]
        self.last = np.cumsum(kept.sum(axis=1)) - 1
        self.over = np.append(trapped, np.ones(len(chain.endings), dtype=bool))
        self.wins = np.array([False] * len(states) + [ending.result == "win" for ending in chain.endings])

    def play(self, games: int, random: np.random.Generator) -> tuple[NDArray[np.bool_], Floats]:
        nodes, gains = np.zeros(games, dtype=np.intp), np.zeros(games)
        playing = np.flatnonzero(~self.over[nodes])
        while len(playing):
            states = nodes[playing]
            moves = np.searchsorted(self.ladder, states + random.random(len(states)), side="right")
            moves = np.minimum(moves, self.last[states])
            gains[playing] += self.cash[moves]
            nodes[playing] = self.next_state[moves]
            playing = playing[~self.over[nodes[playing]]]
        return self.wins[nodes], gains


def converge(
    rule: Rule, dice: Dice, games: int, seed: int = 1, points: int = 1, progress: Progress | None = None
) -> Iterator[Simulation]:
    """The running result at up to `points` counts of games, evenly spaced on a log scale and ending at `games`."""
    games = as_int(games, "The number of games", 1, MAX_GAMES)
    random = np.random.default_rng(as_int(seed, "The seed", 0, 2**128))
    table = _Table(rule, dice, games)
    marks = np.unique(np.geomspace(games, min(games, 100), points).round().astype(int))
    sums, origin = np.zeros(3), None
    for done in range(0, games, BATCH):
        wins, gains = table.play(min(BATCH, games - done), random)
        origin = float(gains.mean()) if origin is None else origin  # squares about a rough mean do not cancel
        step_rewards = sums[:, None] + np.cumsum([wins, gains - origin, (gains - origin) ** 2], axis=1)
        for count in marks[(marks > done) & (marks <= done + len(wins))].tolist():
            win, shift, square = (step_rewards[:, count - done - 1] / count).tolist()
            value_error = math.sqrt(max(0, square - shift**2) / max(1, count - 1))
            yield Simulation(count, win, math.sqrt(win * (1 - win) / count), origin + shift, value_error)
        sums = step_rewards[:, -1]
        if progress:
            progress((done + len(wins)) / games)


def simulate(rule: Rule, dice: Dice, games: int, seed: int = 1) -> Simulation:
    """Play this many games. One that can never end counts as not won, with no gain or loss."""
    return list(converge(rule, dice, games, seed))[-1]


def band(mean: float, variance: float, games: Floats) -> tuple[Floats, Floats]:
    """Where the mean of so many games falls 95 times in 100, by the normal approximation."""
    reach = 1.959964 * np.sqrt(variance / games)
    return mean - reach, mean + reach


def win_band(win: float, games: Floats) -> tuple[Floats, Floats]:
    """The same for the share of games won, from the binomial itself, since wins may be very rare."""
    low, high = scipy.stats.binom.interval(0.95, games, win if win > 1e-30 else 0)
    return np.maximum(low, 0) / games, high / games
