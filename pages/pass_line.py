"""The pass line, and the counter-loading puzzle."""

import streamlit as st

from ui.rooms.common.checks import exact_fractions
from ui.rooms.common.frame import frame
from ui.rooms.mosaic.buttons import buttons
from ui.rooms.pass_line import panels, pictures
from ui.widgets import components, session

scenario = session.scenario()
dice = scenario.dice(pictures.GAME)

with frame("He rigged one die. How do you load the other?", pictures.HEADLINE):
    with st.container(key="challenge"):
        panels.challenge(scenario)
    with components.side_by_side("stage"):
        components.show(pictures.MOSAIC)
        with st.container(gap="xsmall"):
            components.show(pictures.FLOW)
            buttons(pictures.PLAYING)
    with st.container():
        panels.answer(scenario)
    exact_fractions(pictures.PASS, dice, win="The shooter", lose="You")
    panels.working(dice)
