"""A tally that stands above or below the very rolls that it counts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from .cells import count_of, has_number, number_of
from .files.sheet import SAMPLE, Row, Sheet, joined, skip
from .grid import SUMMARY

LISTS = [list(range(2, 13)), *(list(range(1, sides + 1)) for sides in (20, 12, 10, 8, 6))]
SLACK = 3
"""So many rows of numbers may be titles or averages, which the tally does not count."""


def without_own_tally(sheet: Sheet) -> Sheet:
    """The tally's lines are listed as skipped."""
    sample = [(line, _filled(cells)) for line, cells in sheet.sample]
    numeric = [(line, cells) for line, cells in sample if any(number_of(cell) is not None for cell in cells)]
    for rows, counted in (*_down(numeric), *_across(numeric)):
        others = len(numeric) - len(rows)
        least = others - min(SLACK, others // 8)
        if others >= 6 and (least <= counted <= others or 2 * least <= counted <= 2 * others):
            return _without(sheet, rows)
        if len(sample) == SAMPLE and counted >= others:
            return _without(sheet, rows)
    return sheet


def _filled(cells: list[str]) -> list[str]:
    """Beside one column of rolls, a tally's few lines do not decide the separator."""
    return [cell for cell in (re.split("[,;| ]", cells[0][:200]) if len(cells) == 1 else cells[:30]) if cell.strip()]


def _down(numeric: list[Row]) -> Iterator[tuple[list[Row], int]]:
    """Rows that list the faces or totals, where the other rows are not numbered, and the sum of their counts."""
    firsts = [number_of(cells[0]) for _, cells in numeric]
    ups = sum(before is not None and after == before + 1 for before, after in pairwise(firsts))
    for at in {*range(SLACK + 1), *range(max(0, len(numeric) - 20 - SLACK), len(numeric))}:
        listed = next((it for it in LISTS if firsts[at : at + len(it)] == it), [])
        rows = numeric[at : at + len(listed)]
        if listed and 2 * (ups - len(listed) + 1) <= len(numeric) - len(listed) and all(it[1:] for _, it in rows):
            yield rows, sum(count_of(cells[1]) or 0 for _, cells in rows)


def _across(numeric: list[Row]) -> Iterator[tuple[list[Row], int]]:
    for faces, counts in pairwise(numeric) if sum(len(cells) > 5 for _, cells in numeric) <= SLACK else ():
        listed = [number for cell in faces[1] if (number := number_of(cell)) is not None]
        if listed in LISTS and (number_of(faces[1][0]) is None) == (number_of(counts[1][0]) is None):
            yield [faces, counts], sum([it for cell in counts[1] if (it := count_of(cell)) is not None][: len(listed)])


def _without(sheet: Sheet, rows: list[Row]) -> Sheet:
    above = [row for row in sheet.sample if row[0] < rows[0][0]][-1:]
    lines = {line for line, _ in rows} | {line for line, cells in above if not has_number(joined(cells))}
    sheet.comments.update({line: skip(line, cells, SUMMARY) for line, cells in rows})
    return replace(
        sheet,
        rows=lambda: (row for row in sheet.rows() if row[0] not in lines),
        heads=lambda: (row for row in (sheet.heads or sheet.rows)() if row[0] not in lines),
    )
