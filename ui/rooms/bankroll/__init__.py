"""A night at the table."""

from ...room import Page, Room
from . import fields

ROOM = Room(Page("bankroll", "Bankroll", "Analyse"), fields.FIELDS)
