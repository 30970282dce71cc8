"""Every bet on the table."""

from ui.rooms.common.frame import frame

frame("So which bet do I make now?", None)
