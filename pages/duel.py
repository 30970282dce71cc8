"""Red against blue."""

from ui.rooms.common.frame import frame

frame("Red against blue: what is a game worth?", None, ["duel"])
