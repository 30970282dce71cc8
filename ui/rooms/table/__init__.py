"""Every bet on the table."""

from ...room import Page, Room
from . import fields, figures, hand, spreadsheet

ROOM = Room(
    Page("table", "The table", "Analyse"),
    fields.FIELDS,
    figures=(figures.FELT, figures.RANKING, *hand.FIGURES),
    downloads=(spreadsheet.TABLE_CSV,),
)
