"""The pass line, and the counter-loading puzzle."""

import streamlit as st

from ui.panels import puzzle, working
from ui.panels.exact import exact_fractions
from ui.views.pass_line import PASS
from ui.widgets import session
from ui.widgets.components import live
from ui.widgets.frame import frame, side_by_side

dice = session.scenario().craps
_, body = frame("He rigged one die. How do you load the other?", "pass")

with body:
    puzzle.story()
    live("pass-distance")
    puzzle.reply()

    st.header("Where the chances come from", anchor=False)
    st.caption("On the first roll 7 or 11 wins and 2, 3 or 12 loses. Any other total must come again before a 7.")
    live("pass-sources")
    exact_fractions(PASS, dice, win="The shooter", lose="You")
    working.pass_line(dice)

    st.header("Why a third on face 2?", anchor=False)
    with side_by_side("argument"):
        live("pass-argument")
        with st.container():
            st.markdown(
                "Beside a 5, your 6 makes 11, which wins for him at once: drop it. Your 2 makes the 7, which wins for "
                "him on the come-out but for you afterwards. Give it chance $p$ and the other four faces equal "
                "shares. A point is set with chance $1-p$, and the 7 then comes first, so you win"
            )
            st.latex(r"(1-p)\cdot\frac{p}{\frac{1-p}{4}+p}=\frac{4p(1-p)}{1+3p}")
            st.markdown("The slope is zero where $3p^2+2p-1=0$, which is at $p=1/3$. That gives you $4/9$.")
