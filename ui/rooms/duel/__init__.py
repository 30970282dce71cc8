"""Red against blue."""

from ...room import Page, Room
from . import game, pictures, purse

ROOM = Room(
    Page("duel", "Duel", "Puzzles"),
    game.FIELDS,
    constraints=game.CONSTRAINTS,
    games=[game.DUEL],
    figures=(*pictures.FIGURES, purse.PURSE, purse.STATUS),
    actions=game.PLAYING.actions,
)
