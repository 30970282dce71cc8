"""A night at the table."""

import streamlit as st

from ui.rooms.bankroll import fields, figures, panels
from ui.rooms.common.frame import frame
from ui.widgets import components, messages, session

scenario = session.scenario()
plays = scenario[fields.PLAY]

with frame("Will you go broke before you reach your goal?", figures.RUIN, plays):
    panels.setting(scenario)
    details = panels.playable(scenario)
    if details and len(plays) > 1:
        components.show(figures.LEFT_OUT)
        components.show(figures.COMPARISON)
    for play, detail in details.items():
        if len(plays) > 1:
            st.header(messages.literal(scenario.title(play)), anchor=False)
        with components.side_by_side(f"night-{play}"):
            components.show(detail.course)
            components.show(detail.ending)
        st.caption(scenario.entry(play).sentence)
        components.show(detail.long_run)
    if details and len(plays) == 1:
        components.show(figures.COMPARISON)
    if details:
        st.header("Can a progression beat the edge?", anchor=False)
        components.show(figures.LESSON)
    panels.house_terms(scenario)

    with components.small_print("night"):
        st.caption(
            "At the goal or the last roll, or when the money runs short, no new bets are made and **bets that cannot "
            "be taken down are played out**. **Ruin** is having nothing on the table and too little for the base "
            "stake; a single line bet needs its odds in hand. A progression's stake is cut to the table's maximum "
            "and to what the bankroll holds. Where a night is simulated, ± is two standard errors."
        )
