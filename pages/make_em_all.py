"""Make 'Em All: play the game, watch the DP, see the clocks."""

import streamlit as st

from ui.rooms.common.checks import exact_fractions, simulation
from ui.rooms.common.frame import frame
from ui.rooms.make_em_all import fields, methods, panels
from ui.rooms.make_em_all.stage import on_stage
from ui.rooms.make_em_all.working import working
from ui.widgets import components, controls, session

QUICK_STATES = 2000

scenario = session.scenario()
stage = on_stage(scenario)
with frame(panels.question(scenario), methods.HEADLINE):
    panels.choices(scenario)
    panels.stage(scenario)
    panels.onward(scenario)

    st.header("Two methods, one answer", anchor=False)
    controls.row("collect-cutoff", controls.text(fields.CUTOFF, "Cut-off N (rolls)", inline=True))
    components.show(methods.METHODS)
    components.show(methods.PARTING)
    length = {"mean_rolls": "The mean number of rolls"} if scenario[fields.COLLECT] == fields.OWN.name else {}
    exact_fractions(stage.rule, stage.dice, stage.states.size <= QUICK_STATES, win="The win chance", **length)
    working(stage)
    components.show(methods.HOLDING_BACK)
    simulation(stage.rule, stage.dice, "win")
