"""A log's verdict in plain words, for the page and the command line alike."""

import math

from engine.logs.judging import Fairness
from engine.logs.log import RollLog

from . import formats


def p_value(p: float) -> str:
    return "< 10⁻³⁰⁰" if p < 1e-300 else formats.number(p, 3)


def probability(share: float) -> str:
    """A share of posterior draws, which cannot show a certainty."""
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{math.floor(1000 * share + 1e-9) / 10}%"


def verdict(result: Fairness) -> str:
    if not result.suspect:
        return "These rolls are consistent with fair dice. That does not prove them fair."
    if result.correlated:
        return "These dice are very unlikely to be fair and independent: how one falls depends on the other."
    strength = "very unlikely to be fair" if result.p_value < 0.001 else "probably not fair"
    independent = ", though they show no sign of depending on each other" if result.independence else ""
    return f"These dice are {strength}{independent}."


def reach(log: RollLog, result: Fairness) -> str:
    """What this many rolls could and could not have detected."""
    chance, fair = result.detectable(), float(max(result.fits[0].fair))
    what = f"a total of {log.sides + 1}" if log.kind == "totals" else "one face"
    if chance is None:
        return f"So few rolls could not reliably detect even {what} coming every time."
    return (
        f"{log.count:,} rolls would catch {what} coming {formats.percent(chance, 3)} of the time instead of "
        f"{formats.percent(fair, 3)}, four times in five. Smaller loadings would often be missed."
    )


def tests(result: Fairness) -> list[tuple[str, float, float, str]]:
    """Each test's name, statistic, p-value and method."""
    named = [(fit.name, fit) for fit in result.fits] + [("Independence", it) for it in [result.independence] if it]
    return [(name, it.statistic, it.p_value, "simulated" if it.simulated else "large-sample") for name, it in named]
