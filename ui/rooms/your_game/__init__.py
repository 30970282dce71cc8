"""Your game: any dice game, written as a script."""

from ...room import Page, Room

ROOM = Room(Page("your-game", "Your game", "Bring your own"))
