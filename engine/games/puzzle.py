"""The counter-loading puzzle: the shooter's die always shows one face, and you load the other to beat him."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..dice import Dice, Die, Floats
from ..solver import solve, solve_cells
from .catalogue import bet
from .pass_line import settles

FACES = range(1, 7)
MOST_WEIGHT = 999
AS_GOOD = 1e-9


def _you_win(dice: Dice, seconds: Floats) -> Floats:
    """Your chance with each row as the second die's loading."""
    cells = dice.first.chances[None, :, None] * (seconds / seconds.sum(axis=1, keepdims=True))[:, None, :]
    return solve_cells(bet("pass"), dice, cells.reshape(len(seconds), -1)).lose


@dataclass(frozen=True)
class Rig:
    """The shooter's die always shows `face`, so each face of yours makes one total."""

    face: int

    @classmethod
    def of(cls, dice: Dice) -> "Rig | None":
        """The rig in force, if there is one and your die has the usual spots."""
        if not dice.independent or dice.second.faces != tuple(FACES):
            return None
        shown = {face for face, weight in zip(dice.first.faces, dice.first.weights, strict=True) if weight}
        return cls(*shown) if len(shown) == 1 and shown <= set(FACES) else None

    @property
    def dice(self) -> Dice:
        """Beside a fair die."""
        return Dice(Die.always(self.face), Die.fair(6))

    def faces(self, result: int) -> list[int]:
        """Your faces that win for him at once (1), lose for him at once (−1) or set a point (0)."""
        return [face for face in FACES if settles(self.face + face) == result]

    @property
    def key(self) -> int:
        """The face to load: one that makes craps, or failing that the one that makes 7."""
        return next(iter(self.faces(-1)), 7 - self.face)

    @property
    def others(self) -> list[int]:
        """The faces that share what the key face leaves. Where points matter, an 11 is only a gift to him."""
        return [face for face in FACES if face != self.key] if self.faces(-1) else self.faces(0)

    def curve(self, chances: Floats) -> Floats:
        """Your chance of winning, for each chance of the key face."""
        rest = np.isin(FACES, self.others) / len(self.others)
        return _you_win(self.dice, np.outer(chances, np.equal(FACES, self.key)) + np.outer(1 - chances, rest))

    @property
    def reply(self) -> Dice:
        """The best loading, in small whole weights. It is exact unless it has a square root, and then good to 1e-9.

        With chance p on the 7 and n equal points you win np(1 − p)/(1 + (n − 1)p), which is greatest where the 7
        is √n times as likely as a point.
        """
        if self.faces(-1):
            return Dice(self.dice.first, Die.always(self.key))
        ratio = Fraction(math.sqrt(len(self.others))).limit_denominator(100)
        return Dice(self.dice.first, Die([ratio if face == self.key else int(face in self.others) for face in FACES]))


def readable(dice: Dice, locked: Collection[int] = ()) -> Dice:
    """An optimiser's second die in the smallest whole weights that serve you as well, or else in three digits.

    The locked faces, counted from 1, keep their exact chances.
    """
    exact, chances = dice.second.probabilities, dice.second.chances
    free = np.array([face not in locked for face in range(1, len(exact) + 1)])
    if not chances[free].any():
        return dice
    weights = np.rint(np.outer(np.arange(1, MOST_WEIGHT + 1), chances * free / chances[free].max()))
    loadings = np.where(free, weights * chances[free].sum() / weights.sum(axis=1, keepdims=True), chances)
    shortfall = solve(bet("pass"), dice).lose - _you_win(dice, loadings)
    chosen = [int(weight) for weight in weights[np.maximum(shortfall, AS_GOOD).argmin()]]
    unit = sum(p for p, moves in zip(exact, free, strict=True) if moves) / sum(chosen)
    second = [unit * weight if moves else p for weight, p, moves in zip(chosen, exact, free, strict=True)]
    return Dice(dice.first, Die(second, dice.second.faces))
