"""Make 'Em All, and the bets of its kind."""

from ...figures import Figure
from ...figures.headline import bet_headline
from ...room import Page, Room
from . import fields

HEADLINE = Figure("collect", lambda it: bet_headline(it, it[fields.COLLECT], "Chance of winning"), "headline")

ROOM = Room(
    Page("make-em-all", "Make 'Em All", "Start here"),
    fields.FIELDS,
    constraints=fields.CONSTRAINTS,
    games=[fields.OWN],
    figures=[HEADLINE],
)
