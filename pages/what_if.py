"""What if: the space around the current dice."""

from ui.rooms.common.frame import frame

frame("What if the dice were loaded another way?", None)
