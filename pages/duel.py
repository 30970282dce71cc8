"""Red against blue."""

import streamlit as st

from engine import Duel
from ui.rooms.common.checks import exact_fractions, simulation
from ui.rooms.common.frame import frame
from ui.rooms.duel import pictures, purse
from ui.rooms.duel.game import GAME, PLAYING
from ui.rooms.mosaic.panels import onward, stage
from ui.widgets import components, session

dice = session.scenario().dice(GAME)

with frame("Red against blue: what is a game worth?", pictures.HEADLINE, [GAME]):
    st.markdown("Throw both dice until they tie. Each time blue is higher, you are paid the difference.")
    stage(pictures.MOSAIC, purse.PURSE, purse.STATUS, PLAYING)

    st.header("Why divide by the tie area?", anchor=False)
    st.markdown(
        "The dice have no memory, so after any throw but a tie the game to come is worth as much as a new one. "
        "Its worth V is one throw's mean pay, plus the chance of no tie times V again:"
    )
    components.show(pictures.RECURSION)
    exact_fractions(Duel(), dice, value="The fair price")

    st.header("What a game pays", anchor=False)
    components.show(pictures.DISTRIBUTION)
    components.show(pictures.SPREAD)
    simulation(Duel(), dice, "value")
    onward(GAME, "value")
