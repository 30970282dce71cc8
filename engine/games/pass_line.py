"""The pass line, taken apart by its first roll."""

from typing import NamedTuple

from ..dice import CRAPS_TOTALS, Dice
from ..rule import End, Roll
from .craps import OFF, Line


class ComeOut(NamedTuple):
    """One total as the first roll."""

    chance: float
    wins: float
    """The share of the games that start so which the shooter goes on to win."""
    loses: float


def settles(total: int) -> int:
    """1 if this first roll wins at once, −1 if it loses at once, and 0 if it sets a point."""
    cash, after = Line().step(OFF, Roll(total, 0))
    return cash if isinstance(after, End) else 0


def come_out(dice: Dice) -> dict[int, ComeOut]:
    """Every total from 2 to 12. A point is a race against the 7, and one that cannot be rolled is never made."""
    dice.require_totals(CRAPS_TOTALS)
    chances = {total: float(dice.totals.get(total, 0)) for total in CRAPS_TOTALS}

    def shares(total: int) -> tuple[float, float]:
        if settles(total) or not chances[total]:
            return (1, 0) if settles(total) > 0 else (0, 1)
        either = chances[total] + chances[7]
        return chances[total] / either, chances[7] / either

    return {total: ComeOut(chance, *shares(total)) for total, chance in chances.items()}
