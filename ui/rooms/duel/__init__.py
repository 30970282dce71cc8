"""Red against blue."""

from ...room import Page, Room
from . import game

ROOM = Room(Page("duel", "Duel", "Puzzles"), game.FIELDS, constraints=game.CONSTRAINTS, games=[game.DUEL])
