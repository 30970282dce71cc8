"""Real dice: whether they are fair."""

import math
from collections.abc import Sequence
from html import escape

import numpy as np
import streamlit as st

from engine.logs import sequential
from engine.logs.judging import Fairness, Fit
from engine.logs.log import RollLog

from .. import formats, verdicts
from ..views.answer import headline
from ..views.markup import stat, table
from ..widgets import components
from ..widgets.frame import side_by_side
from . import plots

MOST_CHARTS = 6


def fixed_sample(log: RollLog, result: Fairness) -> None:
    several = f"allowing for {result.tests} tests" if result.tests > 1 else "chi-square test"
    figures = [
        stat("Rolls", f"{log.count:,}", log.kind),
        stat("Verdict", "Not fair" if result.suspect else "Could be fair", "at the 5% level"),
    ]
    if result.independence:
        word = "Dependent" if result.correlated else "Plausible"
        figures.append(stat("Independence", word, f"p = {verdicts.p_value(result.independence.p_value)}"))
    large = verdicts.p_value(result.p_value)
    components.still(
        headline(
            result.p_value,
            "p-value: how often fair dice would look this odd",
            large,
            several,
            *figures,
            remark=verdicts.verdict(result),
        )
    )
    st.caption(verdicts.reach(log, result))
    rows = [
        (name, formats.number(statistic), verdicts.p_value(p), how)
        for name, statistic, p, how in verdicts.tests(result)
    ]
    with st.expander("Each test"):
        components.still(table(("Test", "Chi-square", "Its own p-value", "Method"), rows))


def running(throws: Sequence[tuple[int, int]]) -> bool:
    """The verdict on tapped rolls, which may be looked at after every one. Returns whether they are suspect."""
    evidence, suspect = sequential.evidence(throws), sequential.convinced(throws)
    p_value = sequential.p_value(throws)
    words = "The evidence has passed 20 to 1: these dice are very unlikely to be fair."
    components.still(
        headline(
            p_value,
            "p-value, valid however often you look",
            verdicts.p_value(p_value),
            "1 ÷ the highest Bayes factor",
            stat("Bayes factor now", formats.number(10 ** min(evidence[-1], 300), 3), "loaded against fair"),
            stat("Verdict", "Not fair" if suspect else "Could be fair", f"after {formats.rolls(len(throws))}"),
            remark=words
            if suspect
            else "No verdict yet. It takes 20 to 1, which fair dice reach at most 1 time in 20.",
        )
    )
    plot = plots.figure("throws", "log₁₀ of the Bayes factor", "The evidence, throw by throw", 300)
    plots.line(plot, "evidence of loading", np.arange(len(throws) + 1), np.append(0, evidence))
    plots.line(plot, "20 to 1", [0, len(throws)], [math.log10(sequential.THRESHOLD)] * 2, plots.FAIR, "dash")
    plots.show(plot, "evidence")
    return suspect


def observed(result: Fairness) -> None:
    with side_by_side("observed"):
        for at, fit in enumerate(result.fits[:MOST_CHARTS]):
            with st.container():
                _bars(fit, f"observed-{at}")


def _bars(fit: Fit, name: str) -> None:
    seen, (low, high) = 100 * fit.counts / fit.counts.sum(), 100 * np.array(fit.intervals())
    colour = {"First die": plots.DIE["first"], "Second die": plots.DIE["second"]}.get(fit.name, plots.NOW)
    plot = plots.figure(
        "total" if fit.name == "Totals" else "face", "share of rolls (%)", escape(fit.name), 320, xaxis_dtick=1
    )
    plot.add_bar(x=fit.labels, y=[100 * float(p) for p in fit.fair], name="fair", marker_color=plots.NEUTRAL)
    whiskers = {"array": high - seen, "arrayminus": seen - low, "color": colour}
    plots.marks(plot, "observed, with 95% interval", fit.labels, seen, colour, error_y=whiskers)
    plots.show(plot, name)
