"""Numbers for the two pictures of a log: its shares against fair dice, and what follows what."""

import numpy as np

from engine import RollLog
from engine.logs import Fairness, Fit

from ... import formats
from ...figures import Numbers, Table

_COLOURS = {"First die": "first", "Second die": "second"}


def _noun(log: RollLog, name: str) -> str:
    """What a test of this name counts."""
    return "successes" if log.kind == "successes" else "total" if name == "Totals" else "face"


def _panel(log: RollLog, fit: Fit) -> Numbers:
    low, high = fit.intervals()
    return {
        "name": fit.name,
        "noun": _noun(log, fit.name),
        "colour": _COLOURS.get(fit.name, "now"),
        "labels": fit.labels,
        "counts": fit.counts,
        "seen": 100 * fit.counts / fit.counts.sum(),
        "low": 100 * low,
        "high": 100 * high,
        "fair": 100 * np.array(fit.fair, dtype=float),
    }


def shares(log: RollLog, result: Fairness, die: str = "") -> Numbers:
    """`die` names it, if it is one of several."""
    fit = min(result.fits, key=lambda it: it.p_value)
    at, noun = fit.oddest, _noun(log, fit.name)
    what = f"{fit.labels[at]} successes" if noun == "successes" else f"{noun} {fit.labels[at]}"
    whose = f" of {die}" if die else f" of the {fit.name.lower()}" if fit.name in _COLOURS else ""
    seen, fair = (formats.percent(float(it), 3) for it in (fit.counts[at] / fit.counts.sum(), fit.fair[at]))
    title = f"Furthest from fair is {what}{whose}: {seen} of rolls, against {fair}"
    return {
        "title": title,
        "panels": [_panel(log, it) | ({"name": die} if it.name == "The die" and die else {}) for it in result.fits],
    }


def rows_of_shares(numbers: Numbers) -> Table:
    columns = ("labels", "counts", "seen", "low", "high", "fair")
    rows = [(it["name"], *row) for it in numbers["panels"] for row in zip(*map(it.get, columns), strict=True)]
    return ("Of", "Roll", "Times", "Share (%)", "95% from (%)", "95% to (%)", "Fair (%)"), rows


def followers(log: RollLog, result: Fairness, die: str = "") -> Numbers:
    """Of the die, or the totals, where a throw seems to depend most on the last."""
    serial = min(result.serials, key=lambda it: it.p_value)
    table, (low, high), noun = serial.followers(), serial.usual_repeats(), _noun(log, serial.name)
    subject = f"{die or serial.name} repeated its last face" if noun == "face" else f"The last {noun} came again"
    subject = subject.replace("successes", "count")
    return {
        "title": f"{subject} in {serial.repeats:,} of {serial.steps:,} throws; chance gives {low:,} to {high:,}",
        "noun": noun,
        "colour": _COLOURS.get(serial.name, "now"),
        "labels": [f"{band[0]}–{band[-1]}" if band[1:] else str(band[0]) for band in table.bands],
        "seen": table.seen,
        "expected": table.expected,
        "residuals": table.residuals,
        "repeats": {"seen": serial.repeats, "low": low, "high": high},
    }


def rows_of_followers(numbers: Numbers) -> Table:
    labels = list(enumerate(numbers["labels"]))
    cells = [numbers[name] for name in ("seen", "expected", "residuals")]
    rows = [(last, then, *(it[row, column] for it in cells)) for row, last in labels for column, then in labels]
    return ("Last throw", "Next throw", "Times", "Expected", "Standard deviations above"), rows
