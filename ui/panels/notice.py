"""What if: how soon a loading would be noticed, and the quietest one that pays."""

import math

import streamlit as st

from engine import Dice
from engine.explore.detection import ChiSquareTest
from engine.explore.stealth import quietest_loadings
from engine.progress import Progress, part_of

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, die_fields, title
from ..views.markup import stat, stats
from ..views.what_if import measure_of
from ..widgets import components, controls, messages
from ..widgets.dice import apply_button
from ..widgets.jobs import job
from . import plots
from .best import load_choices, loading_table


def panel(scenario: Scenario) -> None:
    with controls.row():
        controls.text(f.POWER, "Power", help="The chance that the test catches the loading.")
        controls.text(f.ALPHA, "Significance level", help="The chance that the test accuses fair dice.")
        controls.select(f.LOAD, "The cheat may load", load_choices(scenario[f.BET]))
    controls.problems_of([f.POWER, f.ALPHA])
    levels = float(scenario[f.POWER]), float(scenario[f.ALPHA])
    with components.settled("notice"), messages.explained():
        _these_dice(scenario.dice(scenario[f.BET]), scenario[f.BET], *levels)
    st.header("The least detectable loading that beats this bet", anchor=False)
    with components.settled("quietest"), messages.explained():
        _quietest(scenario, *levels)


def _checks(dice: Dice, game: str) -> dict[str, tuple[ChiSquareTest, str]]:
    totals = {"Totals alone": (ChiSquareTest.of_totals(dice), plots.NOW)}
    if not dice.independent:
        return (
            totals
            if dice.faces is None
            else {"All 36 pairs": (ChiSquareTest.of_pairs(dice), plots.SEVERAL[1][0])} | totals
        )
    return {
        f"Faces of the {field.name} die": (ChiSquareTest.of_faces(die), plots.DIE[field.name])
        for field, die in zip(die_fields(game), (dice.first, dice.second), strict=True)
    } | totals


def _these_dice(dice: Dice, game: str, power: float, alpha: float) -> None:
    checks = _checks(dice, game)

    def work(progress: Progress) -> list[tuple[float, dict[int, float]]]:
        return [
            check.power_curve(power, alpha, part_of(progress, at, len(checks)))
            for at, (check, _) in enumerate(checks.values())
        ]

    curves = job("notice", (dice, power, alpha), "Testing", work)
    if not curves:
        return
    plot, figures = (
        plots.figure("rolls watched", "chance of being noticed (%)", xaxis=plots.DECADES, yaxis_range=[0, 102]),
        [],
    )
    rows: list[tuple[str, int, float]] = []
    for (name, (check, colour)), (rolls, curve), (_, dash) in zip(checks.items(), curves, plots.SEVERAL, strict=False):
        method = "by simulation: counts are small" if rolls < check.large else "by the large-sample formula"
        figures.append(stat(name, formats.rolls(rolls), "this test sees fair dice" if math.isinf(rolls) else method))
        if curve:
            plots.line(plot, name, list(curve), [100 * chance for chance in curve.values()], colour, dash)
            rows += [(name, *point) for point in curve.items()]
    components.still(stats(*figures))
    if rows:
        plot.add_hline(100 * power, line={"color": plots.FAIR, "dash": "dot"})
        plots.show(plot, "power", ["test", "rolls", "power"], rows)


def _quietest(scenario: Scenario, power: float, alpha: float) -> None:
    game = scenario[f.BET]
    asked = (scenario.rule(game), scenario.fair(game), scenario[f.LOAD], power, alpha)
    cheats = job("quietest", asked, "Searching", lambda progress: list(quietest_loadings(*asked, progress=progress)))
    if cheats is None:
        return
    if not cheats:
        st.markdown(f"No such loading was found that turns **{title(game)}** in the player's favour.")
        return
    measure, first = measure_of("value", game), cheats[0]
    if math.isinf(first.rolls):
        st.markdown(f"**{title(game)}** is already even or better on fair dice, which no test can accuse.")
    else:
        st.markdown(
            f"Best found: the loading below makes **{title(game)}** break even, and a chi-square test of the loaded "
            f"dice's faces needs about **{formats.rolls(first.rolls)}** to notice it."
        )
        components.still(loading_table(first.dice, game))
        apply_button("Load these dice", first.dice, game, "apply-quietest")
    points = [(cheat.rolls, cheat.value * measure.scale) for cheat in cheats if math.isfinite(cheat.rolls)]
    if points:
        plot = plots.figure("rolls until noticed", measure.axis, "What an edge costs in exposure", xaxis=plots.DECADES)
        rolls, edges = zip(*points, strict=True)
        plots.line(plot, "quietest loading found for each edge", rolls, edges, mode="lines+markers")
        plots.show(plot, "edge-against-detection", ["rolls until noticed", measure.axis], points)
