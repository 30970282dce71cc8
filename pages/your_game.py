"""Your game: any dice game, written as a script."""

import streamlit as st

from ui.rooms.common.frame import frame
from ui.rooms.common.onward import links_onward
from ui.rooms.your_game import answer, panels, pictures
from ui.rooms.your_game.entry import NAME
from ui.widgets import components, session

scenario = session.scenario()
game = panels.readable(scenario)

with frame("What are the odds of your game?", answer.HEADLINE, [NAME]):
    with components.small_print("gallery"):
        panels.gallery(scenario)
    with components.side_by_side("script"):
        with st.container(gap="xsmall"):
            panels.editor()
            with components.small_print("onward"):
                links_onward(NAME)
        with st.container(gap="xsmall"):
            panels.stage(scenario, game)
    if game:
        with components.side_by_side("distributions"):
            components.show(pictures.GAINS)
            components.show(pictures.LENGTHS)
        components.show(pictures.CHAIN)
        if game.chooses:
            panels.every_choice()
        panels.checks(scenario, game)
