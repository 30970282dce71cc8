"""Your game: any dice game, written as a script."""

from ui.rooms.common.frame import frame

frame("What are the odds of your game?", None)
