"""A night at the table."""

from ...room import Page, Room
from . import actions, fields, figures, games

ROOM = Room(
    Page("bankroll", "Bankroll", "Analyse"),
    fields.FIELDS,
    games=games.GAMES,
    figures=figures.FIGURES,
    actions=actions.ACTIONS,
)
