"""A night at the table."""

from ...room import Page, Room
from . import fields, games

ROOM = Room(Page("bankroll", "Bankroll", "Analyse"), fields.FIELDS, games=games.GAMES)
