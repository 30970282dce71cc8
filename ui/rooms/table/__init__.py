"""Every bet on the table."""

from ...room import Page, Room
from . import fields

ROOM = Room(Page("table", "The table", "Analyse"), fields.FIELDS)
