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
    "d = die(6)": "Declares a die, at the top. Or die(faces=[1, 1, 2], weights=[1, 2, 3]).",
    "roll(d)": "A face. roll(d, d) is a tuple of two, and sum(roll(d, d)) their total.",
    "win(5)": 'Ends the game with a gain of 5: it pays 5 to 1. Name it with win(5, "hard way").',
    "lose()": "Ends it with a loss of 1, or of lose(3).",
    "stop()": "Ends it as a push. So does the end of the script.",
    "pay(2)": "Hands you 2, or takes it if negative. Play goes on.",
    "choose(1, 2)": "The player's pick among numbers or words, made for the best mean gain.",
}
_PYTHON = """\
The rest is Python: `if`, `while`, `for`, `def`, tuples, lists and sets, with `sum`, `len`, `min`, `max` and `sorted`.
With no `die`, `roll()` throws the two craps dice.

```python
seen = set()                  # each total only once
total = sum(roll())
while total != 7:
    seen.add(total)
    total = sum(roll())
if len(seen) < 9:
    lose()
win((50, 200)[len(seen) - 9])  # a pay table
```
Remember no more than you need, and cap any count. In the editor Tab indents; Esc and then Tab leaves it.
"""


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
    views = {"answer": "The answer", "play": "Play a game", "help": "How to write one"}
    controls.row("script-view", controls.switch(playing.VIEW, "Beside the script", views, bare=True))
    if scenario[playing.VIEW] == "help":
        with st.container(key="script-help", gap="xsmall"):
            st.markdown("\n".join(f"- `{call}` {words}" for call, words in CALLS.items()))
            st.markdown(_PYTHON)
    elif scenario[playing.VIEW] == "play":
        components.show(playing.PLAY)
    else:
        for figure in (strategy.RULES, strategy.MARGINS) if game and game.chooses else ():
            components.show(figure)
        components.show(answer.ENDINGS)


def onward() -> None:
    controls.row(
        "script-onward",
        controls.link("Sweep, map or optimise its dice", "what-if", {"bet": NAME}),
        controls.link("Its par sheet", "par-sheet", {"bet": NAME}),
        controls.link("Play it for a night", "bankroll", {"play": NAME}),
    )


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
