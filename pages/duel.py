"""Red against blue."""

import streamlit as st

from engine import Duel
from ui.panels.exact import exact_fractions
from ui.panels.simulation import simulation
from ui.scenario import fields as f
from ui.widgets import session
from ui.widgets.components import live
from ui.widgets.frame import frame, side_by_side

dice = session.scenario().duel
_, body = frame("Red against blue: what is a game worth?", "duel", [f.DUEL])

with body:
    st.markdown(
        "If blue is higher you are paid the difference; if red is higher, nothing. "
        "A tie ends the game, and otherwise you roll again."
    )
    with side_by_side("duel"):
        live("duel-grid")
        live("duel-distribution")
    live("duel-recursion")
    exact_fractions(Duel(), dice, value="The fair price")
    simulation(Duel(), dice, "value")
