"""Your game: any dice game, written as a script."""

from ...room import Page, Room
from . import answer, entry, opening, pictures, playing, strategy

ROOM = Room(
    Page("your-game", "Your game", "Bring your own"),
    (entry.GAME, entry.LAST_GOOD, playing.VIEW, playing.NUMBER),
    entry.FAMILIES,
    entry.CONSTRAINTS,
    games=[entry.SCRIPT],
    figures=[*answer.FIGURES, *strategy.FIGURES, *pictures.FIGURES, playing.PLAY],
    actions=[opening.OPEN_AS_SCRIPT, opening.OPEN_SAMPLE, opening.START_AFRESH],
    downloads=[strategy.DOWNLOAD],
)
