"""The layouts that the reader knows, and the one rule that chooses among them: read, or ask."""

from ...inputs import InputError
from ..cells import NO_STORED_VALUE, TURNED_INTO_DATES, TURNED_INTO_TIMES, is_date, is_formula, is_pair_as_time
from ..log import AmbiguousLogError
from .across import row_for_each_die
from .blocks import tallies_side_by_side, tallies_under_headings
from .chat import dice_bot
from .counts import bare_counts, counts_by_name
from .reading import Page, Reading, Recogniser
from .rows import roll_a_line
from .sections import heading_for_each_die
from .streams import run_of_rolls
from .tables import counts_across, square_of_counts
from .tallies import tally

RECOGNISERS: dict[str, tuple[str, Recogniser]] = {
    "a dice bot's chat log": ("chat", dice_bot),
    "a square of counts": ("table", square_of_counts),
    "counts under their faces": ("table", counts_across),
    "tallies side by side": ("tally", tallies_side_by_side),
    "a tally for each die": ("tally", tallies_under_headings),
    "a row for each die": ("across", row_for_each_die),
    "a heading for each die": ("sections", heading_for_each_die),
    "counts by name": ("counts", counts_by_name),
    "bare counts": ("counts", bare_counts),
    "a tally": ("tally", tally),
    "a run of rolls": ("stream", run_of_rolls),
    "a roll a line": ("rows", roll_a_line),
}
"""Each name's layout and recogniser, the most particular first."""

_NEEDS = {
    "chat": "A chat log needs lines such as “1d20 (14)”.",
    "table": "A table needs six rows of six counts, or a row of faces above its counts.",
    "across": "A row for each die needs rows of rolls.",
    "sections": "A heading for each die needs lines such as “Red die” or “d20”, with rolls beneath them.",
    "counts": "Bare counts need one line or one column of whole numbers, one for each face or total.",
    "tally": "A tally needs a column of rolls and a column of counts.",
}


def recognise(page: Page) -> tuple[str, Reading]:
    """The first reading that has no doubt, unless doubtful ones came before it: then all of them are offered."""
    offered: list[Reading] = []
    for name, (layout, recogniser) in RECOGNISERS.items():
        if page.options.layout not in (None, layout):
            continue
        readings = list(recogniser(page))
        sure = [reading for reading in readings if reading.doubt is None]
        if sure and not offered:
            return name, sure[0]
        offered += readings
        if sure:
            break
    if offered:
        raise AmbiguousLogError(offered[0].doubt or "", {reading.title: reading.arguments for reading in offered})
    raise InputError(_NEEDS.get(page.options.layout or "") or why_nothing(page))


def why_nothing(page: Page) -> str:
    columns = [column for column in page.grid.columns if column.role != "other"]
    if any(is_formula(cell) for _, cells in page.sheet.sample for cell in cells):
        return NO_STORED_VALUE
    if any(column.mostly(is_pair_as_time) for column in columns):
        return TURNED_INTO_TIMES
    if any(column.mostly(is_date) or column.within(36_000, 60_000) for column in columns):
        return TURNED_INTO_DATES
    if indices := [column for column in page.grid.columns if column.is_index]:
        return (
            f"No rolls were found: {indices[0].label} is a running index, not a die. Name the column that holds them."
        )
    return "No rolls were found. Expected pairs such as 3,4 or 3-4, totals, the faces of one die, or a tally."
