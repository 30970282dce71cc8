"""Make 'Em All: the DP against the integral."""

import streamlit as st

from ui import formats
from ui.panels import working
from ui.panels.exact import exact_fractions
from ui.panels.simulation import simulation
from ui.scenario import fields as f
from ui.scenario.scenario import title
from ui.views.collect import chosen
from ui.widgets import controls, session, terms
from ui.widgets.components import live
from ui.widgets.frame import frame, side_by_side

scenario = session.scenario()
rule, game, dice = chosen(scenario)
own = scenario[f.COLLECT] == f.OWN

question = "Will your totals all come in time?" if own else f"Will {formats.listing(game.targets)} all come before a 7?"
_, body = frame(question, "collect")

with body:
    with controls.row():
        controls.switch(f.COLLECT, "Bet", {name: title(name) for name in f.COLLECT.choices})
        edited = [*terms.inputs(scenario[f.COLLECT]), f.CUTOFF]
        controls.text(f.CUTOFF, "Cut-off N (rolls)")
    if own:
        with controls.row():
            controls.text(f.TARGETS, "Totals to collect", 300, help="List a total twice to need it twice: 6, 6, 8.")
            controls.text(f.STOPS, "Totals that stop it", placeholder="none")
            controls.text(f.LIVES, "Lives", help="The bet is lost when the stops have come this many times.")
    controls.problems_of([*edited, f.TARGETS, f.STOPS, f.LIVES])

    live("collect-methods")
    with side_by_side("curves"):
        live("collect-integrand")
        live("collect-when")
    live("collect-parting")
    exact_fractions(rule, dice, win="The win chance", **({"mean_rolls": "The mean number of rolls"} if own else {}))
    working.collect(rule, game, dice)

    st.header("Which totals hold the bet back", anchor=False)
    live("collect-holding-back")
    simulation(rule, dice, "win")
