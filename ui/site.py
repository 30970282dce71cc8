"""The rooms, put together: every page, field, game, figure and action. Nothing here imports Streamlit."""

from collections.abc import Iterable
from typing import TypeVar

from .rooms import bankroll, common, duel, make_em_all, par_sheet, pass_line, real_dice, table, what_if, your_game
from .scenario import Scenario, Schema

T = TypeVar("T")

ROOMS = [
    room.ROOM
    for room in (common, make_em_all, pass_line, duel, table, par_sheet, what_if, bankroll, your_game, real_dice)
]


def _by_name(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise ValueError(f"Two rooms use the name {name}.")
    return found


PAGES = _by_name((room.page.path, room.page) for room in ROOMS if room.page)
GAMES = _by_name((game.name, game) for room in ROOMS for game in room.games)
FIGURES = _by_name((figure.name, figure) for room in ROOMS for figure in room.figures)
ACTIONS = _by_name((action.name, action) for room in ROOMS for action in room.actions)
DOWNLOADS = _by_name((download.file_name, download) for room in ROOMS for download in room.downloads)
UPLOADS = _by_name((upload.name, upload) for room in ROOMS for upload in room.uploads)
FIELDS = _by_name(
    (field.name, field)
    for room in ROOMS
    for field in (*room.fields, *(term.field for game in room.games for term in game.terms))
)

BLANK = Scenario(
    Schema(
        FIELDS,
        _by_name(family for room in ROOMS for family in room.families.items()),
        GAMES,
        tuple(constraint for room in ROOMS for constraint in room.constraints),
    )
)
"""The scenario of a bare address. Every other one is `BLANK.changed(…)`."""
