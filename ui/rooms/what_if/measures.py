"""What the tools measure, and how each measure is written and drawn."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine import Odds
from engine.solver import Chain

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

    def of(self, odds: Odds[Any]) -> Any:
        return getattr(odds, self.key)

    def drawn(self, odds: Odds[Any]) -> Any:
        return self.scale * self.of(odds) + 0.0  # never −0


def _length(rolls: float) -> str:
    return "endless" if math.isinf(rolls) else formats.rolls(rolls)


WIN = Measure("win", "Win chance", "Win chance", "percentage points", 100, "%", formats.chance)
EDGE = Measure("value", "House edge", "House edge, of the stake", "percentage points", -100, "%", formats.edge)
GAIN = Measure("value", "Mean gain", "Mean gain, in money a game", "money a game", 1, "", formats.signed)
LENGTH = Measure("mean_rolls", "Mean length", "Mean length, in rolls", "rolls", 1, "", _length)


def measures_of(chain: Chain, staked: bool) -> dict[str, Measure]:
    """Those that the dice can change, the most telling first. A game with one result has no win chance to speak of."""
    can_win = {ending.result == "win" for ending in chain.endings}
    money = chain.pays_on_the_way or len({ending.cash for ending in chain.endings}) > 1
    each = [WIN] * (len(can_win) > 1) + [EDGE if staked else GAIN] * money + [LENGTH]
    return {measure.key: measure for measure in each}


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
