"""What if: the space around the current dice."""

from ...room import Page, Room
from . import fields

ROOM = Room(Page("what-if", "What if", "Analyse"), fields.FIELDS)
