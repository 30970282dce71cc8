"""A night at the table."""

from ui.rooms.common.frame import frame

frame("Will you go broke before you reach your goal?", None)
