"""A simulation closing in on the exact answer."""

import numpy as np
import streamlit as st

from engine import Dice, solve
from engine.rule import Rule
from engine.solver.simulation import band, converge, win_band
from engine.solver.variance import variance

from .. import formats
from ..widgets import components, controls, messages
from ..widgets.jobs import job
from . import plots


def simulation(rule: Rule, dice: Dice, measure: str) -> None:
    """Of the "win" chance or the "value"."""
    st.header("Check it by simulation", anchor=False)
    with controls.row():
        games = st.selectbox("Games", [10**4, 10**5, 10**6, 10**7], 2, format_func="{:,}".format, width=150)
        seed = st.number_input("Seed", 0, 10**6, 1, width=130)
    with components.settled("simulation"), messages.explained():
        steps = job(
            "simulation",
            (rule, dice, games, seed),
            "Playing",
            lambda progress: list(converge(rule, dice, games, seed, 200, progress)),
            on_request="Run the simulation",
        )
        if not steps:
            return
        counts, exact = np.array([step.games for step in steps]), getattr(solve(rule, dice), measure)
        low, high = win_band(exact, counts) if measure == "win" else band(exact, variance(rule, dice), counts)
        scale, write = (100, formats.percent) if measure == "win" else (1, formats.number)
        found, error = getattr(steps[-1], measure), getattr(steps[-1], f"{measure}_error")
        inside = "inside" if low[-1] <= found <= high[-1] else "outside"
        st.markdown(
            f"**{write(found)}** after {games:,} games (standard error {write(error)}), against the exact "
            f"{write(exact)}: {inside} the band where 19 runs in 20 end."
        )
        plot = plots.figure(
            "games played", "games won (%)" if measure == "win" else "mean total won", xaxis=plots.DECADES
        )
        plots.band(plot, "95% band", counts, scale * low, scale * high, plots.tint(0.18))
        plots.line(plot, "exact", counts[[0, -1]], [scale * exact] * 2, plots.SEVERAL[1][0], "dash")
        plots.line(plot, "simulated", counts, [scale * getattr(step, measure) for step in steps])
        plots.show(plot, "simulation")
