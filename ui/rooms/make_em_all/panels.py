"""The stage's layout and controls."""

import streamlit as st

from ... import formats
from ...scenario import Scenario
from ...widgets import components, controls
from ..common.onward import links_onward
from ..your_game.offer import open_as_script
from . import actions, clocks, dp, play
from . import fields as f
from .stage import on_stage

VIEWS = {"play": "Play", "dp": "The DP", "clocks": "The clocks"}
INKS = {"mass": "Being there", "value": "Winning from there"}


def question(scenario: Scenario) -> str:
    if scenario[f.COLLECT] == f.OWN.name:
        return "Will your totals all come in time?"
    targets = on_stage(scenario).game.targets
    return f"Will {'all ten totals' if len(targets) == 10 else f'{formats.listing(targets)} all'} come before a 7?"


def choices(scenario: Scenario) -> None:
    """The view, the bet and its terms."""
    name = scenario[f.COLLECT]
    controls.row(
        "collect-bet",
        controls.switch(f.STAGE, "View", VIEWS, bare=True, look="views"),
        controls.switch(f.COLLECT, "Bet", {it: scenario.entry(it).title for it in f.COLLECT.choices}, bare=True),
        *(term | {"inline": True, "width": 4, "look": "terms"} for term in controls.terms(name)),
    )
    if name == f.OWN.name:
        twice, lost = "List a total twice to need it twice: 6, 6, 8.", "It is lost when the stops have come this often."
        controls.row(
            "collect-own",
            controls.text(f.TARGETS, "Totals to collect", help=twice, inline=True, width=0, look="wide"),
            controls.text(f.STOPS, "Totals that stop it", placeholder="none", inline=True, width=5),
            controls.text(f.LIVES, "Lives", help=lost, inline=True, width=3),
        )


def _game_buttons(*more: controls.Control | None) -> None:
    controls.row(
        "collect-game",
        controls.button("Roll", actions.ROLL, 1, primary=True),
        controls.button("Play a game", actions.ROLL, f.MAX_THROWN),
        controls.button("Skip to a win", actions.SKIP, help="Play until a game is won, and replay that one"),
        *more,
    )


def _play(_: Scenario) -> None:
    _game_buttons(
        controls.button("Clear", actions.CLEAR, help="Take the markers off"),
        *(controls.button(f"Play {games:,}", actions.PLAY_MANY, games, look="many") for games in (1000, 100_000)),
    )
    components.show(play.FELT)
    with components.side_by_side("collect-play"):
        with st.container(gap=None):
            components.show(play.FROM_HERE)
            components.show(play.CHANCES)
        components.show(play.MANY)


def _dp(scenario: Scenario) -> None:
    small = scenario[f.COLLECT] == "small"
    other = {f.COLLECT.name: f.COLLECT.default if small else "small"}
    _game_buttons(
        controls.switch(f.INK, "Ink: the chance of", INKS, inline=True, look="ink"),
        controls.button("See it whole" if small else "See it small", other, key="size"),
    )
    with components.side_by_side("collect-wide"):
        with st.container(gap=None):
            components.show(dp.STATES)
            components.show(dp.CUT_OFF)
        components.show(dp.EQUATION)


def _clocks(_: Scenario) -> None:
    _game_buttons(controls.button("Clear", actions.CLEAR, help="Take the markers off"))
    with components.side_by_side("collect-wide"):
        components.show(clocks.CLOCKS)
        components.show(clocks.MEETING)


def stage(scenario: Scenario) -> None:
    with st.container(key="collect-stage"):
        {"play": _play, "dp": _dp, "clocks": _clocks}[scenario[f.STAGE]](scenario)


def onward(scenario: Scenario) -> None:
    """Where else this bet can be taken."""
    name = scenario[f.COLLECT]
    links_onward(name, open_as_script(name))
