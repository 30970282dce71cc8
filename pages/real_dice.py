"""Real dice: from a log of rolls to honest odds."""

from ui.rooms.common.frame import frame

frame("Are my dice fair, and does it matter?", None, [])
