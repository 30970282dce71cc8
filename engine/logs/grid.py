"""The top of a log as a table: where its data start, its header, and the summaries that people put around it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..inputs import InputError, quoted
from .cells import has_number, is_date, is_failed_number, value_of
from .columns import Column, labels
from .files.sheet import MAX_COLUMNS, Row, joined, skip
from .log import Skipped
from .names import is_summary, role_of

TITLE = "a title or a note above the rolls"
SUMMARY = "a summary, not a roll"


@dataclass(frozen=True)
class Grid:
    first_line: int
    header: list[str]
    columns: list[Column]
    """Those with anything in them."""
    beside: list[Column]
    """Those among them that are a summary beside the rolls."""
    idle_dice: list[Column]
    """Columns that are named as dice, but hold no rolls."""
    ragged: bool
    wide: bool
    """Whether rows go on past the columns that are looked at."""
    above: list[Skipped]
    """Rows above the data that hold numbers, or may have been meant as rolls."""

    @property
    def named(self) -> bool:
        return any(column.name for column in self.columns)

    @property
    def main(self) -> list[Column]:
        return [column for column in self.columns if column not in self.beside]

    def pick(self, wanted: Sequence[int | str]) -> list[Column]:
        """Columns by name, or by number from 1."""
        known = {column.name.lower(): column for column in self.columns if column.name}
        known |= {str(column.place + 1): column for column in self.columns}
        for name in wanted:
            if str(name).strip().lower() not in known:
                raise InputError(f"There is no column {quoted(name)}; there are {labels(self.columns)}.")
        return list(dict.fromkeys(known[str(name).strip().lower()] for name in wanted))

    def unused(self, used: Sequence[Column | None]) -> list[str]:
        rest = [f"the columns after the first {MAX_COLUMNS}"] * self.wide
        return [column.label for column in self.columns if column not in used] + rest


def opens_summary(cells: list[str], header: list[str]) -> bool:
    """Whether this is a heading such as "Face, Count" or "Averages", under which numbers are not rolls."""
    words = [cell.strip(" \t\"'").lower() for cell in cells if cell.strip()]
    again = words == [name.strip(" \t\"'").lower() for name in header if name.strip()]
    return not again and any(map(is_summary, words)) and not any(word[:1].isdigit() for word in words)


def grid(sample: list[Row]) -> Grid:
    """The data start at the first row with numbers where most rows have them; the header is just above."""
    numeric = [{at for at, cell in enumerate(cells[:MAX_COLUMNS]) if value_of(cell) is not None} for _, cells in sample]
    filled = Counter(at for places in numeric for at in places)
    usual = {at for at, rows in filled.items() if rows > sum(map(bool, numeric)) / 2}
    start = next((at for at, places in enumerate(numeric) if places and len(places & usual) > len(usual) / 2), None)
    if start is None:
        start = next((at for at, places in enumerate(numeric) if places), min(1, len(sample) - 1))
    width = min(MAX_COLUMNS, max(len(cells) for _, cells in sample[start:]))
    under, names = _header([cells for _, cells in sample[:start]], usual, width)
    data, summary = [], False
    for (_, cells), places in zip(sample[start:], numeric[start:], strict=True):
        if not places & usual and usual:
            summary = not places and opens_summary(cells, names)
        if not summary and (places or not usual) and not (places and is_summary(cells[0]) and 0 in usual):
            data.append(cells)
    columns = [
        Column(
            at,
            names[at].strip(" \t\"':") if at < len(names) else "",
            [row[at] if at < len(row) else "" for row in data],
        )
        for at in range(width)
    ]
    widths = Counter(len(places) for places in numeric[start:] if places)
    above = [
        skip(line, cells, "not a roll" if meant else TITLE)
        for at, (line, cells) in enumerate(sample[:start])
        for meant in [at >= under and (bool(numeric[at] & usual) or (bool(names) and len(usual) == 1))]
        if at != under - 1 and has_content(cells) and (meant or has_number(joined(cells)))
    ]
    return Grid(
        sample[start][0],
        names,
        [column for column in columns if column.filled],
        _beside(columns),
        [column for column in columns if column.role == "die" and not column.may_hold_rolls and not column.holds_words],
        max(widths.values(), default=0) < 0.7 * widths.total(),
        any(any(map(str.strip, cells[MAX_COLUMNS:])) for _, cells in sample[start:]),
        above,
    )


def has_content(cells: list[str]) -> bool:
    return any(cell.strip(" \t\x1a-=|:`") for cell in cells)


def _header(above: list[list[str]], usual: set[int], width: int) -> tuple[int, list[str]]:
    """The place of the row beneath the header, and the names in the header. Rows of units or dashes are no header."""
    candidates = []
    for under, cells in reversed(list(enumerate(above, 1))[-3:]):
        if len(cells) > width and any(isinstance(it := value_of(cell), int) and it > 9 for cell in cells):
            continue  # a title with a date in it
        if len(cells) == 2 and [is_date(cell) for cell in cells] == [False, True]:
            continue  # a title, a comma and a date
        if len(cells) > width:  # split on spaces, "Die 1" has become two cells
            cells = re.split(r"\t(?![\d#]\b|#)", "\t".join(cells).strip())
        named = {at for at, cell in enumerate(cells) if re.search(r"[^\W\d_]|#", cell) and not is_failed_number(cell)}
        if (
            len(named & usual) >= max(bool(usual), len(usual) - 1)
            and len(named) >= max(1, min(2, len(usual)))
            and len(cells) <= width + 3
        ):
            candidates.append((under, [cell.replace("\t", " ") for cell in cells]))
    fullest = max((sum(map(bool, names)) for _, names in candidates), default=0)
    candidates = [(under, names) for under, names in candidates if 2 * sum(map(bool, names)) > fullest]
    known = [(under, names) for under, names in candidates if any(map(role_of, names))]
    return next(iter(known or candidates), (0, []))


def _beside(columns: list[Column]) -> list[Column]:
    """A small table of counts or averages: shorter than the rolls, or set off from them by an empty column."""
    longest = max((column.filled for column in columns if column.may_hold_rolls), default=0)

    def side(column: Column) -> tuple[bool, bool]:
        return bool(column.filled), column.filled <= 0.6 * longest

    def summarises(column: Column) -> bool:
        listed = len(column.numbers) >= 4 and all(b - a == 1 for a, b in pairwise(column.numbers))
        return column.role == "count" or any(map(is_summary, column.texts)) or (listed and column.filled < longest)

    def has_rolls(block: list[Column]) -> bool:
        return any(column.may_hold_rolls and len(set(column.values)) < column.filled for column in block)

    blocks = [(short, list(block)) for (filled, short), block in groupby(columns, side) if filled]
    summaries = [
        block
        for short, block in blocks
        if (any(map(summarises, block)) and (short or any(it.role == "count" for it in block)))
        or (block[0].filled < 0.8 * longest and block[0].holds_words and len(block) > 1)
    ]
    rolls = any(has_rolls(block) for short, block in blocks if not short and block not in summaries)
    return [column for block in summaries for column in block] if rolls else []
