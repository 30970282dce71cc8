"""Your game: any dice game, written as a script."""

from ...room import Page, Room
from . import entry, opening

ROOM = Room(
    Page("your-game", "Your game", "Bring your own"),
    (entry.GAME, entry.LAST_GOOD),
    entry.FAMILIES,
    entry.CONSTRAINTS,
    games=[entry.SCRIPT],
    actions=[opening.OPEN_AS_SCRIPT, opening.OPEN_SAMPLE],
)
