"""The night in pictures: its course and its end."""

import math
from collections.abc import Sequence

import numpy as np

from engine.ruin import Night

from ... import formats
from ...figures import Numbers, Table, stock
from ...scenario import Scenario
from . import fields as f
from . import nights

MOST_BARS = 60
MOST_POINTS = 250
UNLIKELY = 1e-3


def course(scenario: Scenario, play: str) -> Numbers:
    spec = nights.course_spec(scenario, play)
    night, ghost = nights.night(scenario, play, spec), nights.ghost_night(scenario, play, spec)
    rolls, (least, low, median, high, most) = list(night.fan), np.array(list(night.fan.values())).T.copy()
    each = [
        stock.series("9 in 10", rolls, most, style="band", low=least),
        stock.series("half", rolls, high, style="band", low=low),
        stock.series("median", rolls, median),
    ]
    if ghost:
        each.insert(2, stock.series(scenario.ghost_name, rolls, [it[2] for it in ghost.fan.values()], "ink", "dashed"))
    stride = math.ceil(rolls[-1] / MOST_POINTS)
    samples = night.samples[:, ::stride].copy()
    shown = np.concatenate([least, most, samples.ravel(), each[2]["y"]])
    if not scenario[f.ROLLS]:
        shown = np.append(shown, [0 if shown.min() < float(spec.start) / 2 else shown.min(), float(spec.goal or 0)])
    span = [shown.min(), shown.max()]
    marks = [stock.mark("goal", y=float(spec.goal), colour="gain")] if spec.goal else []
    title = f"After {formats.rolls(rolls[-1])}, the median night has {formats.short(median[-1])}{_how(night)}"
    numbers = stock.lines(title, stock.axis("Rolls", whole=True), stock.axis("Bankroll"), each, marks)
    return numbers | {"samples": samples, "stride": stride, "span": span, "game": nights.title(scenario, play)}


def _how(night: Night) -> str:
    return " (simulated)" if night.nights else ""


def _round_up(count: float) -> int:
    return round(formats.round_up(max(1, count)))


def _likely(night: Night) -> np.ndarray:
    below, above = night.chances.cumsum(), night.chances[::-1].cumsum()[::-1]
    return night.amounts[(below > UNLIKELY / 10) & (above > UNLIKELY)]


def histograms(each: Sequence[Night], start: float) -> tuple[Numbers, list[np.ndarray]]:
    """Bars that suit all these nights, and each one's heights in percent. Far tails are left off.

    No bar holds both a night that is ahead and one that is not.
    """
    likely = np.unique(np.concatenate([_likely(night) for night in each]))
    span = likely[-1] - likely[0] or 1
    gap = np.diff(likely).min(initial=span)
    width = gap * _round_up(span / gap / MOST_BARS)
    grouped = width > 1.5 * gap
    origin = start if grouped else likely[0] + gap / 2

    def bar(amounts: np.ndarray) -> np.ndarray:
        return np.asarray(np.ceil((amounts - origin) / width - 1e-9).astype(int))

    first, last = bar(likely[[0, -1]])
    heights = []
    for it in each:
        bars = bar(it.amounts) - first
        shown = (bars >= 0) & (bars <= last - first)
        heights.append(100 * np.bincount(bars[shown], it.chances[shown], last - first + 1))
    middles = origin + width * (np.arange(first, last + 1) - 0.5)
    if not grouped:
        middles[bar(likely) - first] = likely
    label = "Final bankroll" + (f", in groups of {formats.short(width, 3)}" if grouped else "")
    return {"label": label, "at": middles, "width": width, "grouped": bool(grouped), "start": start}, heights


def ending(scenario: Scenario, play: str) -> Numbers:
    night, ghost = nights.night(scenario, play), nights.ghost_night(scenario, play)
    bars, heights = histograms([night, ghost or night], float(scenario[f.START]))
    return {
        "title": f"{formats.chance(night.ahead)} of nights end ahead{_how(night)}",
        "bars": bars,
        "heights": heights[0],
        "errors": [200 * night.error(height / 100) if height else 0 for height in heights[0]] if night.nights else None,
        "ghost": heights[1] if ghost else None,
        "ghostName": scenario.ghost_name,
        "mean": night.mean,
        "game": nights.title(scenario, play),
    }


def rows_of_ending(numbers: Numbers) -> Table:
    columns = {"these dice": numbers["heights"], numbers["ghostName"]: numbers["ghost"]}
    known = {f"Chance (%), {name}": heights for name, heights in columns.items() if heights is not None}
    return (numbers["bars"]["label"], *known), zip(numbers["bars"]["at"], *known.values(), strict=True)
