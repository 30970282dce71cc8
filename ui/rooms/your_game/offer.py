"""The way in from the other pages."""

from ...widgets import controls
from .opening import OPEN_AS_SCRIPT


def open_as_script(game: str) -> controls.Control:
    """A button that opens this game's rules, terms and dice on the page “Your game”."""
    hint = "Change this game's rules, faces or pays"
    return controls.button("Open as a script", OPEN_AS_SCRIPT, game, page="your-game", help=hint)
