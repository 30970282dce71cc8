"""The pass line, and the counter-loading puzzle."""

from ...figures import Figure
from ...figures.headline import bet_headline
from ...room import Page, Room

HEADLINE = Figure("pass", lambda it: bet_headline(it, "pass", "The shooter wins"), "headline")

ROOM = Room(Page("pass-line", "Pass line", "Puzzles"), figures=[HEADLINE])
