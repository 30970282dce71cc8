"""A night at the table."""

import streamlit as st

from ui import formats
from ui.rooms.bankroll import fields, figures, panels
from ui.rooms.common.frame import frame
from ui.widgets import components, session

scenario = session.scenario()
plays, rolls = scenario[fields.PLAY], scenario[fields.ROLLS]
limits = [rolls and f"in {formats.rolls(rolls)}", scenario[fields.GOAL] and "before you reach your goal"]
question = f"Will you go broke {', '.join(it for it in limits if it)}".strip()

with frame(f"{question}?", figures.RUIN, plays):
    panels.setting(scenario)
    if details := panels.playable(scenario):
        if len(plays) > 1:
            components.show(figures.LEFT_OUT)
        if scenario[fields.VIEW] == "progressions":
            panels.progressions()
        else:
            panels.each_night(scenario, details)
            if scenario[fields.PROGRESSION] != "flat":
                st.header("Can a progression beat the edge?", anchor=False)
                panels.progressions()
    panels.house_terms(scenario)

    with components.small_print("night"):
        st.caption(
            "At the goal or the last roll, or when the money runs short, no new bets are made and **bets that cannot "
            "be taken down are played out**. **Ruin** is having nothing on the table and too little for the base "
            "stake; a single line bet needs its odds in hand. A progression's stake is cut to the table's maximum "
            "and to what the bankroll holds. A night too large to be exact is simulated, and ± is then "
            "two standard errors."
        )
