"""The stage that both pages share, and their ways on to other pages."""

import streamlit as st

from ...figures import Figure
from ...widgets import components, controls
from ..common import link_to_par_sheet
from ..your_game.offer import open_as_script
from .playing import MOST_ROLLS, Playing


def stage(mosaic: Figure, game: Figure, status: Figure, playing: Playing) -> None:
    with components.side_by_side("mosaic"):
        components.show(mosaic)
        with st.container(gap="xsmall"):
            components.show(game)
            components.show(status)
            controls.row(
                "play",
                controls.button("Roll", playing.play, 1, primary=True),
                controls.button("Play a game", playing.play, MOST_ROLLS),
                controls.button("Clear", playing.play, 0),
            )


def onward(game: str, *more: controls.Control) -> None:
    with components.small_print("onward"):
        controls.row(
            "onward",
            open_as_script(game),
            *more,
            controls.link("Its par sheet", **link_to_par_sheet(game)),
            controls.link("A night of it", "bankroll", {"play": game}),
        )
