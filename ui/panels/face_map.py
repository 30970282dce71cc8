"""What if: the answer over two faces, and which face matters as a picture."""

import numpy as np
import streamlit as st

from engine.explore.paths import chance_of, fair_like
from engine.explore.sweeps import face_map

from ..scenario import fields as f
from ..scenario.scenario import Scenario, die_fields
from ..views.what_if import effects, face_name, measure_of
from ..widgets import components, controls, messages
from ..widgets.jobs import job
from . import plots
from .sweep import face_choices

ZOOMS = {"1": "0 to 100%", "0.5": "0 to 50%", "0.25": "0 to 25%"}


def panel(scenario: Scenario) -> None:
    faces = face_choices(scenario, scenario[f.BET])
    with controls.row():
        controls.select(f.X, "Across", faces)
        controls.select(f.Y, "Up", faces)
        controls.select(f.UP_TO, "Axes", ZOOMS, width=150)
    with components.settled("map"), messages.explained():
        _draw(scenario)
    controls.problem("map")


def _draw(scenario: Scenario) -> None:
    game, key, x, y = scenario[f.BET], scenario[f.MEASURE], scenario[f.X], scenario[f.Y]
    dice, measure, top = scenario.dice(game), measure_of(key, game), float(scenario[f.UP_TO])
    found = job(
        "map",
        scenario,
        "Mapping",
        lambda progress: face_map(scenario.rule(game), dice, x, y, scenario.locked(game), top, progress),
    )
    if not found:
        return
    axis, values = (100 * found.chances).round(10), getattr(found.odds, key) * measure.scale
    names = [f"{face_name(face, game)}: chance (%)" for face in (x, y)]
    plot = plots.figure(
        names[0], names[1], height=500, dragmode=False, xaxis_range=axis[[0, -1]], yaxis_range=axis[[0, -1]]
    )
    plot.update_xaxes(showgrid=False, fixedrange=True).update_yaxes(showgrid=False, fixedrange=True)
    shown = plots.finite(values)
    colours: dict[str, object] = {"colorscale": [[0, plots.tint(0.08)], [1, plots.tint(1)]]}
    if key == "value":
        colours = {"colorscale": [[0, plots.LOSS], [0.5, plots.NEUTRAL], [1, plots.GAIN]], "zmid": 0}
    bar = {
        "title": {"text": measure.axis, "side": "right", "font": {"size": 14}},
        "thickness": 14,
        "exponentformat": "power",
    }
    hover = "%{x}%, %{y}%: %{z:.4g}<extra>click to load</extra>"
    plot.add_heatmap(x=axis, y=axis, z=shown, colorbar=bar, hoverongaps=False, hovertemplate=hover, **colours)
    edges = np.where(found.odds.never < 1, plots.finite(found.odds.value), np.nan)
    if (edges > 0).any() and (edges < 0).any():
        contours = {"start": 0, "end": 0, "size": 1, "coloring": "none"}
        style = {"color": plots.GAIN, "width": 3}
        plot.add_contour(
            x=axis, y=axis, z=edges, contours=contours, line=style, name="break-even", hoverinfo="skip", showlegend=True
        )
    for name, these, colour, symbol in (
        ("fair dice", fair_like(dice), plots.FAIR, "square"),
        ("these dice", dice, plots.NOW, "circle"),
    ):
        plots.marks(
            plot, name, [100 * chance_of(these, x)], [100 * chance_of(these, y)], colour, symbol, hoverinfo="skip"
        )
    st.caption("Click the map to load the dice. The other faces rescale; blank areas are impossible or endless.")
    rows = (
        (across, up, value)
        for up, row in zip(axis, values.tolist(), strict=True)
        for across, value in zip(axis, row, strict=True)
    )
    plots.show(plot, "map", [*names, measure.axis], rows)


def effects_download(scenario: Scenario) -> None:
    game = scenario[f.BET]
    with st.expander("Save this chart", on_change="rerun", key="save-effects", type="compact") as box:
        if not box.open:
            return
        with components.settled("effects"), messages.explained():
            measure, changes = measure_of(scenario[f.MEASURE], game), effects(scenario)
            plot = plots.figure("face", f"{measure.name} gained ({measure.step})", "Which face matters", xaxis_dtick=1)
            for die, field in zip(("first", "second"), die_fields(game), strict=True):
                mine = {face.number: change for face, change in changes.items() if face.die == die}
                plot.add_bar(
                    x=list(mine), y=list(mine.values()), name=f"{field.name} die", marker_color=plots.DIE[field.name]
                )
            rows = [(face_name(face, game), change) for face, change in changes.items()]
            plots.show(plot, "which-face", ["face", f"{measure.name} gained ({measure.step})"], rows)
