"""Real dice: from a log of rolls to honest odds."""

from ...room import Page, Room
from . import fields, shelf, sources

ROOM = Room(
    Page("real-dice", "Real dice", "Bring your own"),
    fields.FIELDS,
    actions=(sources.OVERRULE,),
    downloads=(sources.TAPS_CSV,),
    uploads=(shelf.UPLOAD,),
)
