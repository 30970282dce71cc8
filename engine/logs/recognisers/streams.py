"""A run of rolls: any number on a line, with nothing to set one column apart from the next."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from ...inputs import InputError
from ..cells import (
    TURNED_INTO_DATES,
    TURNED_INTO_TIMES,
    code_of,
    encode,
    has_number,
    is_date,
    is_pair_as_time,
)
from ..columns import Column, adds_up, labels
from ..files.sheet import joined, skip
from ..grid import SUMMARY, TITLE, Grid
from .reading import Found, Page, Reading

HEADING = "a heading or a note, not rolls"

_LABEL = re.compile(r"^[^:]*[^\W\d_][^:]*:")
_AMOUNT = re.compile(r"\(?\b\d+\s+(?:rolls?|throws?|min(?:ute)?s?|hours?|points?)\b\)?", re.IGNORECASE)
_CALL = re.compile(r"\W*(?:(?:seven-?)?out|so|hard|easy|point|hit|made|win(?:ner)?|craps|yo)?\W*", re.IGNORECASE)
"""What players write among their rolls, and which does not make a line a heading."""
_DIGITS = bytes.maketrans(b"123456", bytes(range(1, 7)))


def run_of_rolls(page: Page) -> Iterator[Reading]:
    options, grid = page.options, page.grid
    why = "The layout was given." if options.layout else None if options.columns or options.by else _why(grid)
    if why is None:
        return
    picked = grid.pick(options.columns) if options.columns else _holding_runs(grid)
    where = "a run of rolls, left to right and line by line" + (f", from {labels(picked)}" if picked else "")
    unused = grid.unused(picked) if picked else unused_labels(page)
    arguments = {"layout": "stream"}
    yield Reading("One run of rolls", arguments, where, lambda: _entries(page, picked), [why], unused=unused)


def unused_labels(page: Page) -> list[str]:
    return ["the labels before colons"] * any(_LABEL.match("\t".join(cells[:6])) for _, cells in page.sheet.sample)


def without_label(cells: list[str]) -> list[str]:
    return _LABEL.sub("", "\t".join(cells), count=1).split("\t") if ":" in "".join(cells[:6]) else cells


def _is_run(cell: str) -> bool:
    return len(cell.split()) > 3 and cell.replace(" ", "").replace(",", "").isdigit()


def _holding_runs(grid: Grid) -> list[Column]:
    """Columns with many rolls in a cell, if others beside them have a name or number the rows."""
    runs = [column for column in grid.columns if any(map(_is_run, column.texts))]
    rest = [column for column in grid.columns if column not in runs]
    return runs if rest and all(column.name or column.is_index for column in rest) else []


def _why(grid: Grid) -> str | None:
    """The evidence for a run, or None if the columns seem to differ from one another."""
    found = [column for column in grid.main if column.holds_rolls]
    found = found if len(found) > len(grid.main) / 2 else [column for column in grid.main if column.may_hold_rolls]
    names = [column for column in grid.columns if column.name]
    if {column.role for column in names} & {"die", "total"} and len(grid.columns) <= 12 and len(names) > 1:
        return None
    cells = [cell for column in grid.columns for cell in column.texts]
    if any(map(_is_run, cells)):
        return "Cells hold several numbers each."
    digits = [cell for cell in cells if not _LABEL.match(cell)]
    if any(len(cell) > 5 for cell in digits) and all(not cell.strip("123456") for cell in digits):
        return "The digits 1 to 6 run together."
    if len(found) < 2 or all(column.name for column in found):
        return None
    if len(found[0].cells) > 3 and _has_structure(grid, found):
        return None
    several_pairs = sum(column.holds_pairs for column in found) > 1
    one_line = len(found[0].cells) == 1 and len(found) > 2
    if len(found) > 3 or several_pairs or one_line or (grid.ragged and len(found) > 2):
        return "Lines hold many rolls, and no column differs from the next."
    return None


def _has_structure(grid: Grid, found: list[Column]) -> bool:
    """An index, dates, a sum of other columns, or columns of different sizes."""
    few = found[:12]
    if any(column.is_index or column.is_calendar for column in grid.columns) or adds_up(few[-1], few[:-1]):
        return True
    if any(adds_up(total, terms) for terms in combinations(few[:6], 2) for total in few[:6] if total not in terms):
        return True
    sizes = [column.highest for column in found if len(column.numbers) >= 15]
    return bool(sizes) and len(found) <= 30 and min(sizes) <= 0.55 * max(sizes)


@lru_cache(maxsize=4096)
def _short_code(cell: str) -> int | None:
    """A cell that is one roll as it stands. Three or more of the digits 1 to 6 are so many faces."""
    return None if len(cell.strip()) > 2 and not cell.strip(" 123456") and " " not in cell.strip() else code_of(cell)


def codes_in(cells: list[str]) -> tuple[Sequence[int], list[str]]:
    """The rolls in some cells, and the words that are not rolls."""
    while cells and not cells[-1].strip():
        cells = cells[:-1]
    quick = list(map(_short_code, cells)) if max(map(len, cells), default=0) < 40 else [None]
    if None not in quick:
        return quick, []  # type: ignore[return-value]
    codes: list[int] = []
    strays: list[str] = []
    for cell in cells:
        words = [cell] if len(cell) < 40 and _short_code(cell) is not None else re.split(r"[\s,;]+", cell)
        for word in filter(None, words if len(words) > 1 else [cell.strip()]):
            if len(word) < 40 and (code := _short_code(word)) is not None:
                codes.append(code)
            elif not (bare := word.strip('"[]()')).strip("123456"):
                codes += bare.encode().translate(_DIGITS)
            elif (code := code_of(bare[:40])) is not None:
                codes.append(code)
            else:
                strays.append(word)
    return codes, strays


def _only_calls(cells: list[str], strays: list[str]) -> bool:
    """As in "6 7 out", but not in "Point 6", which may only say again what was rolled."""
    return "".join(cells).lstrip()[:1].isdigit() and all(map(_CALL.fullmatch, strays))


def _entries(page: Page, picked: list[Column]) -> Found:
    """A line of words is a heading, whatever numbers it has in it."""
    in_twos, started = page.options.kind == "pairs", False
    for line, row in page.sheet.rows():
        cells = [row[column.place] for column in picked if column.place < len(row)] if picked else row
        cells = without_label(cells)
        codes, strays = codes_in(cells)
        if strays and (amounts := _AMOUNT.findall(text := "\t".join(cells))):
            rest = codes_in(_AMOUNT.sub("", text).split("\t"))
            if rest[0] and all(map(_CALL.fullmatch, rest[1])):
                yield from (skip(line, [" ".join(amount.split())], SUMMARY) for amount in amounts)
                codes, strays = rest
        for mistaken, message in ((is_date, TURNED_INTO_DATES), (is_pair_as_time, TURNED_INTO_TIMES)):
            if len(strays) > 2 and sum(map(mistaken, strays)) > 2:
                raise InputError(f"Line {line}: {message}")
        wordy = 3 * len(strays) > len(codes) and not (codes and _only_calls(cells, strays))
        if wordy or (picked and line < page.grid.first_line):
            if started or has_number(joined(row)):
                yield skip(line, row, HEADING if started else TITLE)
            continue
        started = started or bool(codes)
        yield from (skip(line, [stray], "not a roll") for stray in strays)
        if in_twos and codes and max(codes) <= (page.options.sides or 6):
            if len(codes) % 2 or strays:
                raise InputError(f"Line {line} has an odd or broken run of faces, so they cannot be paired.")
            codes = [encode(pair) or 0 for pair in zip(codes[::2], codes[1::2], strict=True)]
        yield line, "", codes, 1
