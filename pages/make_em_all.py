"""Make 'Em All: the DP against the integral."""

from ui.rooms import make_em_all
from ui.rooms.common.frame import frame

frame("Will all ten totals come before a 7?", make_em_all.HEADLINE)
