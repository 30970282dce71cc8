"""How long a shooter keeps the dice."""

from functools import lru_cache

import numpy as np

from engine import Dice, Odds
from engine.games import Hand
from engine.solver import Timeline, solve_fast, timeline

from ... import formats
from ...figures import Figure, Numbers, stock
from ...figures.headline import mean_length, stat, stats
from ...scenario import Scenario

RECORD_HAND = 154  # the record hand that Ethier and Hoppe analysed (arXiv 0906.1545)
MOST_ROLLS = 2000
HORIZONS = (30, 50, 100, 200, 500, 1000)


@lru_cache(maxsize=4)
def _hand(dice: Dice) -> tuple[Odds[float], Timeline]:
    odds = solve_fast(Hand(), dice)
    return odds, timeline(Hand(), dice, 256 if odds.mean_rolls < 30 else MOST_ROLLS)


def _until(odds: Odds[float], lasting: Timeline, left: float) -> str:
    if (rolls := lasting.rolls_until(left)) is not None:
        return formats.rolls(rolls)
    return "never" if odds.never >= left else f"over {formats.rolls(len(lasting.won) - 1)}"


def _stats(scenario: Scenario) -> Numbers:
    now, ghost = _hand(scenario.dice("pass")), _hand(scenario.ghost_dice("pass"))
    record, before = (formats.chance(lasting.at(RECORD_HAND - 1)[1]) for _, lasting in (now, ghost))
    return stats(
        stat("Mean hand", mean_length(now[0]), f"{scenario.ghost_name}: {mean_length(ghost[0])}"),
        stat("Median hand", _until(*now, 0.5), f"99 in 100: {_until(*now, 0.01)}"),
        stat(f"{RECORD_HAND} rolls or more", record, f"{scenario.ghost_name}: {before}"),
    )


def _curve(scenario: Scenario) -> Numbers:
    (odds, now), (_, ghost) = _hand(scenario.dice("pass")), _hand(scenario.ghost_dice("pass"))
    horizon = next((it for it in HORIZONS if it >= 3 * odds.mean_rolls), HORIZONS[-1])
    rolls = np.arange(0, horizon + 1, max(1, horizon // 100))
    series = [
        stock.series(name, rolls, 100 * line.undecided[np.minimum(rolls, len(line.undecided) - 1)], colour, "step")
        for name, colour, line in ((scenario.ghost_name, "ghost", ghost), ("these dice", "now", now))
    ]
    x, y = stock.axis("Rolls, n", 0, horizon, whole=True), stock.axis("Chance of more than n rolls", 0, 100, unit="%")
    return stock.lines(f"How long a hand lasts: {mean_length(odds)} on average", x, y, series, height=14)


STATS, CURVE = Figure("hand-stats", _stats, "stats"), stock.lines_figure("hand", _curve)
FIGURES = (STATS, CURVE)
