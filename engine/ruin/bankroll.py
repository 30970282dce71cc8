"""Risk of ruin and the final bankroll: exact where that is affordable, simulated where it is not."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice

import numpy as np

from ..dice import Dice, Floats
from ..inputs import Amount, InputError, as_int, between
from ..progress import Progress
from ..rule import Rule
from . import chain, sampling
from .ledger import Ledger, ledger
from .tally import Tally

MAX_MONEY = 10**9
MAX_ROLLS = 20_000
MAX_NIGHTS = 10_000_000
SIMULATED_ROLLS = 40_000_000  # the effort of a simulation whose size the caller left open


@dataclass(frozen=True)
class Night:
    ruin: float
    """The chance of being unable to cover the bets that the rule calls for."""
    goal: float
    ahead: float
    """The chance of ending with more than at the start."""
    final: dict[int | Fraction, float]
    """The chance of each final bankroll. Bets still standing come back at their cost."""
    mean: float
    mean_rolls: float
    nights: int
    """How many nights were simulated; 0 if the answer is exact."""
    fan: dict[int, Floats] = field(repr=False, compare=False)

    def error(self, chance: float) -> float:
        """The standard error of one of these chances; 0 if they are exact."""
        return math.sqrt(max(chance * (1 - chance), 1 / self.nights) / self.nights) if self.nights else 0.0

    @property
    def mean_error(self) -> float:
        spread = sum(chance * (float(amount) - self.mean) ** 2 for amount, chance in self.final.items())
        return math.sqrt(spread / self.nights) if self.nights else 0.0


def read_money(value: object, what: str) -> Fraction:
    return between(value, what, Fraction(1, 100), MAX_MONEY)


def open_ledger(rule: Rule, dice: Dice, start: Amount, stake: Amount, goal: Amount | None, rolls: int | None) -> Ledger:
    money, target = read_money(start, "The bankroll"), None if goal is None else read_money(goal, "The goal")
    if target is None and rolls is None:
        raise InputError("Set a goal or a number of rolls, or the night may never end.")
    if target is not None and target <= money:
        raise InputError("The goal must be above the bankroll.")
    return ledger(rule, dice, money, read_money(stake, "The stake"), target, by_bet=rolls is None)


def bankroll(
    rule: Rule,
    dice: Dice,
    start: Amount = 10,
    stake: Amount = 1,
    goal: Amount | None = None,
    rolls: int | None = None,
    *,
    nights: int | None = None,
    seed: int = 1,
    progress: Progress | None = None,
) -> Night:
    """Play a rule again each time it ends, until ruin, the goal or the last roll. `nights` forces a simulation."""
    rolls = None if rolls is None else as_int(rolls, "The number of rolls", 0, MAX_ROLLS)
    books = open_ledger(rule, dice, start, stake, goal, rolls)
    if nights is None and chain.work(books, rolls) <= 1:
        tally = chain.to_the_end(books) if rolls is None else chain.for_rolls(books, rolls, progress)
        if tally:
            return _night(books, tally, 0)
    if nights is None:
        nights = 4000 if rolls is None else min(100_000, max(4000, SIMULATED_ROLLS // max(rolls, 1)))
    nights = as_int(nights, "The number of nights", 1, MAX_NIGHTS)
    tally = sampling.simulated(books, rolls, nights, as_int(seed, "The seed", 0, 2**128), progress)
    return _night(books, tally, nights)


def _night(books: Ledger, tally: Tally, nights: int) -> Night:
    steps, which = np.unique(tally.steps, return_inverse=True)
    chances = np.minimum(np.bincount(which, tally.chances), 1)
    steps, chances = steps[chances > 0], chances[chances > 0]
    ruin, goal, ahead = (min(float(chance), 1.0) for chance in (tally.ruin, tally.goal, chances[steps > 0].sum()))
    final = dict(zip(map(books.money, steps.tolist()), chances.tolist(), strict=True))
    fan = {roll: books.amounts(levels) for roll, levels in tally.fan.items()}
    return Night(ruin, goal, ahead, final, float(books.amounts(steps) @ chances), float(tally.mean_rolls), nights, fan)


def sample_nights(books: Ledger, rolls: int, nights: int = 5, seed: int = 1) -> Floats:
    """(nights, rolls + 1): the bankroll after every roll."""
    moves = sampling.play(books, sampling.Roller(books.chances, seed), nights)
    return books.amounts(np.array([money.copy() for money, _ in islice(moves, rolls + 1)]).T)
