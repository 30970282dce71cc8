"""The night in pictures: its course, its end, and what a progression does to it."""

import math
from collections.abc import Sequence

import numpy as np

from engine import InputError
from engine.games import PROGRESSIONS
from engine.progress import part
from engine.ruin import Night, long_run

from ... import formats
from ...figures import Numbers, Table, stock
from ...scenario import Scenario
from . import fields as f
from . import nights
from .nights import money

MOST_BARS = 50
MOST_POINTS = 250
UNLIKELY = 1e-3


def course(scenario: Scenario, play: str) -> Numbers:
    night, spec = nights.course(scenario, play), nights.spec_for(scenario, play)
    rolls, (least, low, median, high, most) = list(night.fan), np.array(list(night.fan.values())).T.copy()
    each = [
        stock.series("9 in 10", rolls, most, style="band", low=least),
        stock.series("half", rolls, high, style="band", low=low),
        stock.series("median", rolls, median),
    ]
    stride = math.ceil(rolls[-1] / MOST_POINTS)
    samples = night.samples[:, ::stride].copy()
    bottom, top = min(least.min(), samples.min()), max(most.max(), samples.max())
    marks = [stock.mark("goal", y=float(spec.goal), colour="gain")] if spec.goal else []
    title = f"After {formats.rolls(rolls[-1])}, the median is {formats.short(median[-1])}"
    if not spec.rolls:
        bottom, top = min(0, bottom), max(top, float(spec.goal or 0))
    title += " (simulated)" * bool(night.nights)
    numbers = stock.lines(title, stock.axis("Rolls", whole=True), stock.axis("Bankroll"), each, marks)
    return numbers | {"samples": samples, "stride": stride, "span": [bottom, top]}


def _histograms(each: Sequence[Night], start: float) -> tuple[Numbers, list[np.ndarray]]:
    """Bars that suit all these nights, and each one's heights in percent. Far tails are left off.

    No bar holds both a night that is ahead and one that is not.
    """
    likely = np.unique(
        np.concatenate(
            [
                it.amounts[(it.chances.cumsum() > UNLIKELY / 10) & (it.chances[::-1].cumsum()[::-1] > UNLIKELY)]
                for it in each
            ]
        )
    )
    span = likely[-1] - likely[0] or 1
    gap = np.diff(likely).min(initial=span)
    width = gap * math.ceil(span / gap / MOST_BARS - 1e-9)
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
    bars, heights = _histograms([night, ghost or night], float(scenario[f.START]))
    return {
        "title": f"{formats.chance(night.ahead)} of nights end ahead" + " (simulated)" * bool(night.nights),
        "bars": bars,
        "heights": heights[0],
        "errors": [200 * night.error(height / 100) if height else 0 for height in heights[0]] if night.nights else None,
        "ghost": heights[1] if ghost else None,
        "ghostName": scenario.ghost_name,
        "mean": night.mean,
    }


def rows_of_ending(numbers: Numbers) -> Table:
    columns = {"these dice": numbers["heights"], numbers["ghostName"]: numbers["ghost"]}
    known = {f"Chance (%), {name}": heights for name, heights in columns.items() if heights is not None}
    return (numbers["bars"]["label"], *known), zip(numbers["bars"]["at"], *known.values(), strict=True)


def lesson(scenario: Scenario) -> Numbers:
    """The same night under each progression."""
    play = nights.leading(scenario)
    spec, played = nights.spec_for(scenario, play), {}
    for done, name in enumerate(PROGRESSIONS):
        with part(done, len(PROGRESSIONS)):
            played[name] = nights.night(scenario, play, spec._replace(progression=name))
    if any(night.never for night in played.values()):
        raise InputError("Under these dice the night may never end, whatever the progression.")
    start, edge = float(spec.start), long_run(scenario.rule(play), scenario.dice(play)).house_edge
    bars, heights = _histograms(list(played.values()), start)
    rows = [
        {
            "name": name,
            "title": PROGRESSIONS[name].title,
            "heights": height,
            "ruin": night.ruin,
            "ahead": night.ahead,
            "words": f"ruin {formats.percent(night.ruin, 3)}, ahead {formats.percent(night.ahead, 3)}",
            "mean": night.mean,
            "wagered": night.wagered,
            "loss": 0 if math.isclose(night.mean, start, rel_tol=1e-9) else start - night.mean,
            "error": 2 * night.mean_error,
            "method": nights.method(night),
            "simulated": bool(night.nights),
        }
        for (name, night), height in zip(played.items(), heights, strict=True)
    ]
    title = f"{scenario.title(play)}: a progression reshapes the night"
    if edge is not None:
        on_it = all(
            math.isclose(it["loss"], edge * it["wagered"], rel_tol=1e-6, abs_tol=2 * it["error"]) for it in rows
        )
        share = f"{'' if on_it else 'near '}{formats.edge(abs(edge) * -1)} of the money wagered"
        title += f", but the mean {'gain' if edge < 0 else 'loss'} stays {share}"
        if spec.chip and not on_it:
            title = f"{title.partition(', but')[0]}, and rounding down to {money(spec.chip)} adds to the house edge"
    line = None if edge is None else {"slope": edge, "label": f"house edge {formats.edge(-edge)}"}
    return {"title": title, "bars": bars, "rows": rows, "edge": line, "chosen": spec.progression}


def rows_of_lesson(numbers: Numbers) -> Table:
    columns = ("title", "ruin", "ahead", "mean", "wagered", "loss", "method")
    header = ("Progression", "Ruin", "Ahead", "Mean bankroll", "Mean wagered", "Mean loss", "Method")
    return header, [[row[column] for column in columns] for row in numbers["rows"]]
