"""Charts light enough to redraw on every frame: plain SVG and bars, coloured by the style sheet."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.solver.visits import Numbers

from .. import formats
from .markup import tag


class Series(NamedTuple):
    name: str
    kind: str
    """Classes: a colour (now, fair, other), and perhaps a shape (area, steps, dot)."""
    x: Numbers
    y: Numbers


class Axis(NamedTuple):
    title: str
    top: float
    label: Callable[[float], str] = formats.short

    def ticks(self) -> list[tuple[float, str]]:
        """Each tick's place in percent, and its label."""
        count = 5 if f"{self.top:e}"[0] in "15" else 3 if f"{self.top:e}"[0] == "3" else 4
        return [(100 * step / count, self.label(self.top * step / count)) for step in range(count + 1)]


def round_up(value: float) -> float:
    """The next of 1, 2, 3, 5, 8, 10, …, so that an axis holds still through most of a drag."""
    if not 1e-300 < value < 1e300:
        return 1
    unit = 10.0 ** math.floor(math.log10(value))
    return unit * next(step for step in (1, 2, 3, 5, 8, 10) if value <= step * unit * (1 + 1e-9))


def percent_tick(chance: float) -> str:
    return f"{formats.short(100 * chance)}%"


def legend(entries: Sequence[tuple[str, str]]) -> Markup:
    return tag("span.legend", *(tag("span", tag(f"i.{kind}"), name) for name, kind in entries))


def _path(series: Series, x: Axis, y: Axis) -> Markup:
    across, up = series.x / x.top * 1000, 1000 - np.minimum(series.y / y.top, 50) * 1000
    if "steps" in series.kind:
        across, up = np.repeat(across, 2)[1:], np.repeat(up, 2)[:-1]
    points = " ".join(map("{:.0f},{:.0f}".format, across.tolist(), up.tolist()))
    closed = f" {across[-1]:.0f},1000 {across[0]:.0f},1000" if "area" in series.kind else ""
    return tag(f"path.{series.kind}", d=f"M{points}{closed}{'h0' * (len(across) == 1)}")


def lines(title: str, x: Axis, y: Axis, series: Sequence[Series]) -> Markup:
    """Labels are placed in percent and the curves are stretched, so that text keeps its size at any width."""
    marks = []
    for place, label in y.ticks():
        level = f"{100 - place:.1f}%"
        marks += [tag("line", x1=0, x2="100%", y1=level, y2=level), tag("text.y", label, x=-6, y=level, dy=4)]
    marks += [tag("text.x", label, x=f"{place:.1f}%", y="100%", dy=17) for place, label in x.ticks()]
    curves = tag(
        "svg.curves", *(_path(each, x, y) for each in series), viewBox="0 0 1000 1000", preserveAspectRatio="none"
    )
    return tag(
        "figure.chart",
        tag("figcaption", tag("b", title), tag("span.y-title", f"↑ {y.title}")),
        legend([(it.name + " (off the scale)" * bool(it.y.max() > 1.1 * y.top), it.kind) for it in series if it.name]),
        tag("div.plot", tag("svg", *marks, curves, role="img", aria_label=f"{title}: {y.title} against {x.title}")),
        tag("div.x-title", x.title),
    )


def columns(title: str, labels: Sequence[object], now: Sequence[float], fair: Sequence[float], x_title: str) -> Markup:
    """Chances as upright bars, with fair dice in grey behind them."""
    top = round_up(max(*now, *fair))
    bars = (
        tag(
            "div.column",
            tag(
                "div", tag("i.fair", style=f"height:{even / top:.1%}"), tag("i.now", style=f"height:{chance / top:.1%}")
            ),
            tag("span", label),
            title=f"{label}: {formats.chance(chance)}; fair dice {formats.chance(even)}",
        )
        for label, chance, even in zip(labels, now, fair, strict=True)
    )
    return tag(
        "figure.chart.columns",
        tag("figcaption", tag("b", title), legend([("these dice", "now.area"), ("fair", "fair.area")])),
        tag("div.bars", tag("span.top", percent_tick(top)), *bars, role="img", aria_label=title),
        tag("div.x-title", x_title) if x_title else None,
    )


def bar(now: float, fair: float, top: float) -> Markup:
    """One level bar for a table cell, with fair dice as a grey mark."""
    return tag("span.bar", tag("i.now", style=f"width:{now / top:.1%}"), tag("i.fair", style=f"left:{fair / top:.1%}"))
