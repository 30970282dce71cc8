"""Red against blue."""

import streamlit as st

from engine import Duel
from ui.rooms.common.checks import exact_fractions, simulation
from ui.rooms.common.frame import frame
from ui.rooms.duel import pictures
from ui.rooms.mosaic.buttons import buttons
from ui.widgets import components, session

dice = session.scenario().dice(pictures.GAME)

with frame("Red against blue: what is a game worth?", pictures.HEADLINE, [pictures.GAME]):
    with components.side_by_side("stage"):
        components.show(pictures.MOSAIC)
        with st.container(gap="xsmall"):
            components.show(pictures.PURSE)
            buttons(pictures.PLAYING)

    st.header("Why divide by the tie area?", anchor=False)
    st.markdown(
        "If blue is higher you are paid the difference, and if red is higher, nothing. A tie ends the game. So a game "
        "is worth one throw's mean pay, plus the chance of no tie times the same game again:"
    )
    components.show(pictures.RECURSION)
    exact_fractions(Duel(), dice, value="The fair price")

    st.header("What a game pays", anchor=False)
    components.show(pictures.DISTRIBUTION)
    components.show(pictures.SPREAD)
    simulation(Duel(), dice, "value")
