"""The buttons that play one game."""

from ...widgets import controls
from .playing import MOST_ROLLS, Playing


def buttons(playing: Playing) -> None:
    controls.row(
        "play",
        controls.button("Roll", playing.action, 1, primary=True),
        controls.button("Play a game", playing.action, MOST_ROLLS),
        controls.button("Clear", playing.action, 0),
    )
