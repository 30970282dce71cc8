"""The pass line, and the counter-loading puzzle."""

from ...room import Page, Room
from . import pictures, puzzle

ROOM = Room(
    Page("pass-line", "Pass line", "Puzzles"),
    fields=(*pictures.PLAYING.fields, puzzle.REVEALED),
    constraints=[puzzle.STAYS_REVEALED],
    figures=(pictures.HEADLINE, pictures.MOSAIC, pictures.FLOW, puzzle.PROGRESS, puzzle.CURVE, puzzle.SIX_RIGS),
    actions=(pictures.PLAYING.action, puzzle.RIG, puzzle.GIVE_UP),
)
