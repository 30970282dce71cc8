"""A night at the table: the ways to play side by side, and each in detail."""

import math

import numpy as np
import streamlit as st

from engine.games.strategies import STRATEGIES
from engine.progress import Progress, part_of
from engine.ruin.bankroll import Night, sample_nights
from engine.ruin.long_run import long_run

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, title
from ..views.charts import round_up
from ..views.markup import stat, stats, table
from ..views.night import Plan, plan_for, with_error
from ..widgets import components
from ..widgets.frame import side_by_side
from ..widgets.jobs import job
from . import plots

LONGEST_FAN = 2000
MOST_BARS = 60

Results = dict[str, tuple[Night, Night, Night]]
"""For each play: its night, the same on fair dice, and the night whose fan is drawn."""


def work_out(scenario: Scenario) -> Results | None:
    plans = {play: (plan_for(scenario, play), plan_for(scenario, play, fair=True)) for play in scenario[f.PLAY]}

    def work(progress: Progress) -> Results:
        known: dict[Plan, Night] = {}

        def night(plan: Plan) -> Night:
            if plan not in known:
                report = part_of(progress, len(known), 3 * len(plans))
                progress(len(known) / (3 * len(plans)))
                known[plan] = plan.night(report)
            return known[plan]

        def with_fan(plan: Plan) -> Night:
            return night(
                plan._replace(rolls=plan.rolls or int(round_up(min(LONGEST_FAN, max(10, night(plan).mean_rolls)))))
            )

        return {play: (night(plan), night(fair), with_fan(plan)) for play, (plan, fair) in plans.items()}

    return job("nights", plans, "Playing out every night", work)


def comparison(results: Results) -> None:
    rows = [
        (
            name,
            *(with_error(night, chance) for chance in (night.ruin, night.goal, night.ahead)),
            formats.number(night.mean) + (f" ± {formats.number(2 * night.mean_error, 2)}" if night.nights else ""),
            formats.number(night.mean_rolls, 3),
            f"{night.nights:,} simulated" if night.nights else "exact",
        )
        for play, nights in results.items()
        for name, night in zip((title(play), "… on fair dice"), nights, strict=False)
    ]
    components.still(table(("Way to play", "Ruin", "Goal", "Ahead", "Mean bankroll", "Mean rolls", "Method"), rows))
    if any(night.nights for nights in results.values() for night in nights[:2]):
        st.caption("Where the exact calculation would be too large, nights are simulated; ± is two standard errors.")


def detail(scenario: Scenario, play: str, night: Night, fair: Night, fanned: Night) -> None:
    plan = plan_for(scenario, play)
    st.header(title(play), anchor=False)
    if play in STRATEGIES:
        st.caption(STRATEGIES[play].sentence)
    with side_by_side(f"night-{play}"):
        with st.container():
            _fan(plan, fanned, f"fan-{play}")
        with st.container():
            _final(night, fair, f"final-{play}")
    _long_run(plan, play)


def _fan(plan: Plan, night: Night, name: str) -> None:
    rolls, levels = np.array(list(night.fan)), np.array(list(night.fan.values())).T
    plot = plots.figure("rolls", "bankroll", "The bankroll over time" + " (simulated)" * bool(night.nights))
    plots.band(plot, "9 in 10", rolls, levels[0], levels[4], plots.tint(0.16))
    plots.band(plot, "half", rolls, levels[1], levels[3], plots.tint(0.26))
    stride = max(1, rolls[-1] // 500)
    for at, path in enumerate(sample_nights(plan.ledger(), int(rolls[-1]), 4)[:, ::stride]):
        style = {"color": plots.SEVERAL[1][0], "width": 1}
        plot.add_scatter(
            y=path,
            dx=stride,
            x0=0,
            mode="lines",
            line=style,
            name="sample nights",
            showlegend=not at,
            legendgroup="nights",
        )
    plots.line(plot, "median", rolls, levels[2])
    plots.show(plot, name)


def _final(night: Night, fair: Night, name: str) -> None:
    """Amounts are grouped if there are many, and far tails are left off the axis."""
    both = [(np.array(list(it.final), dtype=float), np.array(list(it.final.values()))) for it in (fair, night)]
    likely = np.unique(
        np.concatenate(
            [amounts[(chances.cumsum() > 1e-4) & (chances[::-1].cumsum()[::-1] > 1e-3)] for amounts, chances in both]
        )
    )
    span = likely[-1] - likely[0] or 1
    gap = np.diff(likely).min(initial=span)
    width = gap * math.ceil(span / gap / MOST_BARS)
    plot = plots.figure(
        "final bankroll" + (f", in groups of {formats.short(width)}" if width > gap else ""),
        "chance (%)",
        "How the night ends",
        barmode="overlay",
        xaxis_range=[likely[0] - span / 15, likely[-1] + span / 15],
    )
    for (amounts, chances), it, label, colour, thickness in zip(
        both, (fair, night), ("fair dice", "these dice"), (plots.FAIR, plots.NOW), (0.9, 0.5), strict=True
    ):
        shown = (amounts >= likely[0]) & (amounts <= likely[-1])
        heights = np.bincount(((amounts[shown] - likely[0]) / width + 1e-9).astype(int), chances[shown])
        whiskers = {"array": [200 * it.error(height) for height in heights], "visible": bool(it.nights), "thickness": 1}
        thickness *= min(width, span / 12)
        plot.add_bar(
            x=likely[0] + width * np.arange(len(heights)),
            y=100 * heights,
            width=thickness,
            name=label,
            marker_color=colour,
            error_y=whiskers,
        )
    plots.show(plot, name)


def _long_run(plan: Plan, play: str) -> None:
    run = long_run(plan.rule, plan.dice)
    unit = "game" if play == f.DUEL else "bet" if run.kelly_exact else "shooter"
    kelly = stat("Kelly stake", "none", "there is no edge to bet on")
    if run.kelly is not None:
        about = f"{formats.percent(run.kelly, 3)} of the bankroll" + ("" if run.kelly_exact else ", approximately")
        kelly = stat(
            "Kelly stake", formats.number(run.kelly * float(plan.start), 3) + " tickets" * (play == f.DUEL), about
        )
    luck = "there is no edge, or the game may never end"
    if math.isfinite(run.games):
        luck = f"{formats.number(run.games, 3)} {unit}s, until mean = standard deviation"
    components.still(
        stats(
            stat("Mean gain", formats.signed(run.value * float(plan.stake)), f"a {unit}"),
            stat(
                "The edge outweighs luck after",
                formats.rolls(math.ceil(run.rolls) if math.isfinite(run.rolls) else math.inf),
                luck,
            ),
            kelly,
        )
    )
