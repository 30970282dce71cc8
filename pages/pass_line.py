"""The pass line, and the counter-loading puzzle."""

import streamlit as st

from ui.rooms.common.checks import exact_fractions
from ui.rooms.common.frame import frame
from ui.rooms.mosaic.panels import onward, stage
from ui.rooms.pass_line import flow, panels, pictures
from ui.rooms.pass_line.pictures import GAME, PASS, PLAYING
from ui.widgets import components, messages, session

scenario = session.scenario()
dice = scenario.dice(GAME)

with frame("He rigged one die. How do you load the other?", pictures.HEADLINE):
    with st.container(key="challenge"):
        panels.challenge(scenario)
    stage(pictures.MOSAIC, flow.FLOW, flow.STATUS, PLAYING)
    with st.container(), messages.explained():
        panels.answer(scenario)

    st.header("Where the chances come from", anchor=False)
    st.markdown(
        "On the first roll, the come-out, 7 or 11 wins for the shooter and 2, 3 or 12 loses. "
        "Any other total becomes the point, which he must roll again before a 7."
    )
    components.show(flow.SOURCES)
    exact_fractions(PASS, dice, win="The shooter", lose="You")
    panels.working(dice)
    onward(GAME, "win")
