"""Red against blue."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..rule import Cash, End, Roll


@dataclass(frozen=True)
class Duel:
    """Red is the first die. A higher blue pays the difference, a higher red nothing, and a tie ends the game.

    The state is whether anything has been paid: a game that paid is a win, and one that did not is a push.
    """

    start = False

    def step(self, paid: bool, roll: Roll) -> tuple[int, bool | End]:
        red, blue = roll
        if red == blue:
            return 0, End("paid", "win") if paid else End("nothing", "push")
        return max(blue - red, 0), paid or blue > red


@dataclass(frozen=True)
class PaidDuel:
    """The duel with a ticket, bought before the first throw. The state is None until then."""

    price: Fraction
    start = None

    def step(self, paid: bool | None, roll: Roll) -> tuple[Cash, bool | End]:
        cash, after = Duel().step(bool(paid), roll)
        return cash - self.at_risk(paid), after

    def at_risk(self, paid: bool | None) -> Cash:
        return self.price if paid is None else 0


class Throw(NamedTuple):
    """One throw of the duel, by what it does."""

    tie: float
    pays: Floats
    """Entry d is the chance of being paid d and going on; entry 0 is a higher red."""

    @property
    def mean_pay(self) -> float:
        return float(self.pays @ np.arange(len(self.pays)))

    @property
    def goes_on(self) -> float:
        return float(self.pays.sum())


def pay_grid(dice: Dice) -> list[tuple[Roll, int | None, float]]:
    """Each pair, what it pays (None where it ends the game), and its chance."""
    moves = (Duel().step(False, roll) for roll in dice.pairs)
    pays = (None if isinstance(after, End) else cash for cash, after in moves)
    return list(zip(dice.pairs, pays, dice.chances.tolist(), strict=True))


def throw(dice: Dice) -> Throw:
    grid = pay_grid(dice)
    pays = np.bincount([pay or 0 for _, pay, _ in grid], [0 if pay is None else chance for _, pay, chance in grid])
    return Throw(sum(chance for _, pay, chance in grid if pay is None), pays.astype(float))


def winnings(dice: Dice, most: int) -> tuple[Floats, float]:
    """The chance that the total won is 0, 1, … `most`, and the chance that it is more.

    Throws that pay nothing are dropped, and a total of k is then a first payment d and a game worth k − d.
    """
    tie, pays = throw(dice)
    decisive = tie + pays[1:].sum()
    if not decisive:
        return np.eye(1, most + 1)[0], 0.0
    steps = pays[:0:-1] / decisive
    reach = len(steps)
    chances = np.zeros((reach + most + 1, 2))  # "exactly k" and "more than k", from k = −reach
    chances[:reach, 1] = 1
    chances[reach, 0] = tie / decisive
    for k in range(most + 1):
        chances[reach + k] += steps @ chances[k : reach + k]
    return chances[reach:, 0], float(chances[-1, 1])
