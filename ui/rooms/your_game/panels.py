"""The parts of the page “Your game”."""

from contextlib import suppress

import streamlit as st

from engine import Game
from engine.script import SAMPLES, ScriptError, sample

from ...scenario import Scenario
from ...widgets import components, controls, messages
from ..common.checks import exact_fractions, simulation
from . import answer, opening, playing, strategy
from .entry import GAME, LAST_GOOD, NAME, parsed

CALLS = {
    "d = die(6)": "A die. It also takes faces= and weights=.",
    "roll(d)": "A face. Add two: sum(roll(d, d)).",
    "roll()": "The two craps dice, if you declare none.",
    "win(5)": 'Ends, paying 5 to 1. Or win(5, "name").',
    "lose()": "Ends, losing 1. Or lose(3).",
    "stop()": "Ends as a push, with no gain or loss.",
    "pay(2)": "Hands you 2, and play goes on.",
    "choose(1, 2)": "You pick, for the best mean gain.",
}
HELP = {
    "python": "The rest is Python: if, while, for, def, tuples, lists, sets, sum, len, min, max and sorted.",
    "example": """\
seen = set()  # holds each total once
total = sum(roll())
while total != 7:
    seen.add(total)
    total = sum(roll())
if len(seen) < 9:
    lose()
pays = (50, 200)  # for 9 and for 10
win(pays[len(seen) - 9])""",
    "advice": "Remember no more than you need, and cap any count. Tab indents; Esc and then Tab leaves the editor.",
}


def readable(scenario: Scenario) -> Game | None:
    """The script that the page is laid out for."""
    for source in (scenario[GAME], scenario[LAST_GOOD] or scenario[GAME]):
        with suppress(ScriptError):
            return parsed(source)
    return None


def gallery(scenario: Scenario) -> None:
    samples = (
        controls.button(title, opening.OPEN_SAMPLE, name, primary=scenario[GAME] == sample(name))
        for name, title in SAMPLES.items()
    )
    controls.row("gallery", controls.button("+ New game", opening.START_AFRESH), *samples, look="gallery")


def editor() -> None:
    components.widget("your_game/editor.js", "script-editor", calls=CALLS)
    components.show(answer.CHECK)


def stage(scenario: Scenario, game: Game | None) -> None:
    views = {"answer": "Answer", "play": "Play", "help": "How to write a game"}
    controls.row("script-view", controls.switch(playing.VIEW, "Beside the script", views, bare=True))
    if scenario[playing.VIEW] == "help":
        components.widget("your_game/help.js", "script-help", calls=CALLS, **HELP)
    elif scenario[playing.VIEW] == "play":
        components.show(playing.PLAY)
    else:
        for figure in (strategy.RULES, strategy.MARGINS) if game and game.chooses else ():
            components.show(figure)
        components.show(answer.ENDINGS)


def every_choice() -> None:
    st.header("Every choice", anchor=False)
    with st.container(key="script-choices"):
        components.show(strategy.EVERY_CHOICE)
    controls.row("script-strategy", controls.download("Download the whole strategy", strategy.DOWNLOAD))


def checks(scenario: Scenario, game: Game) -> None:
    """They wait to be asked for, since a script is checked only by the figures."""
    with messages.explained():
        dice = scenario.dice(NAME)
        st.header("As fractions", anchor=False)
        exact_fractions(game, dice, quick=False, win="Chance of a win", value="Mean gain", mean_rolls="Mean rolls")
        simulation(game, dice, "value" if game.about_gain else "win")
