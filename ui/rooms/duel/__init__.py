"""Red against blue."""

from ...room import Page, Room
from . import game, pictures

ROOM = Room(
    Page("duel", "Duel", "Puzzles"),
    (*game.FIELDS, *pictures.PLAYING.fields),
    constraints=game.CONSTRAINTS,
    games=[game.DUEL],
    figures=pictures.FIGURES,
    actions=[pictures.PLAYING.action],
)
