"""What the tools measure, and how each measure is written and drawn."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from engine import Dice, Odds, Rule
from engine.solver import build_chain

from ... import formats


class Measure(NamedTuple):
    key: str
    name: str
    axis: str
    step: str
    """The unit of a change."""
    scale: float
    """From the engine's number to the one drawn. It is negative for the house edge."""
    unit: str
    write: Callable[[float], str]
    """Takes the engine's number."""

    @property
    def good(self) -> int:
        """1 if the player wants more of what is drawn, −1 if less, and 0 if neither."""
        return 0 if self.key == "mean_rolls" else 1 if self.scale > 0 else -1

    def of(self, odds: Odds[Any]) -> Any:
        return getattr(odds, self.key)

    def drawn(self, odds: Odds[Any]) -> Any:
        return self.scale * self.of(odds) + 0.0  # never −0


def _length(rolls: float) -> str:
    return "endless" if math.isinf(rolls) else formats.rolls(rolls)


WIN = Measure("win", "Win chance", "Win chance", "percentage points", 100, "%", formats.chance)
EDGE = Measure("value", "House edge", "House edge, of the stake", "percentage points", -100, "%", formats.edge)
GAIN = Measure("value", "Mean gain", "Mean gain, in money a game", "money a game", 1, "", formats.signed)
STAKES = GAIN._replace(axis="Mean gain, in stakes a game", step="stakes a game")
LENGTH = Measure("mean_rolls", "Mean length", "Mean length, in rolls", "rolls", 1, "", _length)


class Measures(NamedTuple):
    """What there is to say of a game."""

    money: Measure
    offered: dict[str, Measure]
    """Those that the dice can change."""
    first: Measure
    """The most telling. A player with choices and nothing staked plays for the prize, not for the win."""
    winning: str
    """What its win chance is the chance of."""


@lru_cache(maxsize=32)
def measures_of(rule: Rule, dice: Dice, staked: bool) -> Measures:
    """A game with one result has no win chance. If it stakes again and again, one stake is no base for an edge."""
    chain = build_chain(rule, dice)
    results = {ending.result for ending in chain.endings}
    can_win = "win" in results and len(results) > 1
    money = GAIN if not staked else STAKES if chain.pays_on_the_way and not can_win else EDGE
    has_money = chain.pays_on_the_way or len({ending.cash for ending in chain.endings}) > 1
    offered = {measure.key: measure for measure in [WIN] * can_win + [money] * has_money + [LENGTH]}
    first = money if chain.has_choices and has_money and not staked else next(iter(offered.values()))
    return Measures(money, offered, first, "a win" if "lose" in results else "being paid")


def bulk(values: Any) -> tuple[float | None, float | None]:
    """Where to cut off an axis if a few values run away, as they do where a game stops ending; None to show all."""
    known = np.sort(values[np.isfinite(values)])
    if len(known) < 10:
        return None, None
    tail = 1 + len(known) // 25
    low, high = float(known[tail]), float(known[-1 - tail])
    span = high - low
    if span <= 1e-9 * abs(high):
        return None, None
    return (
        low - span / 4 if low - known[0] > 1.5 * span else None,
        high + span / 4 if known[-1] - high > 1.5 * span else None,
    )
