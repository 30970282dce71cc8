"""A row for each die: a label, and then its rolls from left to right."""

import re
from array import array
from collections.abc import Iterator

from ...inputs import InputError, quoted
from ..cells import decode, encode, has_number, is_failed_number, number_of, value_of
from ..files.sheet import MAX_COLUMNS, joined, skip
from ..grid import SUMMARY, TITLE
from ..log import Skipped, listing
from ..names import is_summary, notation, role_of
from .reading import Found, Page, Reading
from .streams import codes_in

SHORTEST = 5


def _split(cells: list[str]) -> tuple[str, list[str]]:
    """The words at the start of a row, and the rest."""
    start = next(
        (at for at, cell in enumerate(cells) if value_of(cell) is not None or is_failed_number(cell)), len(cells)
    )
    return " ".join(cell.strip(' :"') for cell in cells[:start] if cell.strip()), cells[start:]


def _is_numbering(cells: list[str]) -> bool:
    numbers = [number for cell in cells[:100] if (number := number_of(cell)) is not None]
    return len(numbers) >= SHORTEST and numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


def _is_rolls(label: str, cells: list[str], rows: int) -> bool:
    """Not a title, nor a row that numbers the rolls, nor one of sums or notes."""
    values = [value for cell in cells[:100] if (value := value_of(cell)) is not None]
    derived = rows > 1 and (is_summary(label) or role_of(label) in ("other", "modifier", "count"))
    return len(values) >= SHORTEST and not _is_numbering(cells) and not derived


def row_for_each_die(page: Page) -> Iterator[Reading]:
    options = page.options
    long = [(label, rest) for label, rest in (_split(cells) for _, cells in page.sheet.sample) if len(rest) >= SHORTEST]
    long = [(label, rest) for label, rest in long if sum(value_of(cell) is not None for cell in rest) >= SHORTEST]
    several = sum(_is_rolls(label, rest, 1) for label, rest in long)
    rows = [(label, rest) for label, rest in long if _is_rolls(label, rest, several)]
    names = list(dict.fromkeys(label for label, _ in rows))
    if options.columns or not rows or len(names) > MAX_COLUMNS:
        return
    if options.layout is None:
        numbers = [number for _, rest in rows for cell in rest if (number := number_of(cell)) is not None]
        dice = any(role_of(name) == "die" or notation(name) for name in names)
        sessions = all(role_of(name) == "batch" or re.match(r"\d|(roll|throw)s?\b", name.lower()) for name in names)
        faces = numbers.count(1) > len(numbers) / 50 and not sessions and all(names)
        wide = min(len(rest) for _, rest in rows) > len(names) and len(long) > len(page.sheet.sample) / 3
        headed = any(role_of(name) for name in page.grid.header[1:]) and sum(map(bool, page.grid.header)) > SHORTEST
        extra = any(_is_numbering(rest) or (label and (label, rest) not in rows) for label, rest in long)
        if headed or not wide or not (extra or (len(names) > 1 and (dice or faces))):
            return
    two = len(rows) == 2 and all(number_of(cell) is not None for _, rest in rows for cell in rest[:3])
    sizes = {notation(name) for name in names}

    def entries() -> Found:
        label, last, taken = "", 0, False
        for line, cells in page.sheet.rows():
            if line != last:
                (label, rest), last = _split(cells), line
                taken = _is_rolls(label, rest, several) or (label in names and label != "")
                if not taken and has_number(joined(cells)):
                    yield skip(line, cells, SUMMARY if len(rest) >= SHORTEST else TITLE)
                cells = rest
            if taken:
                codes, strays = codes_in(cells)
                yield from (skip(line, [stray], "not a roll") for stray in strays)
                yield line, label or f"line {line}", codes, 1

    def reading(title: str, kind: str | None, doubt: str | None) -> Reading:
        arguments = {"layout": "across"} | ({"kind": kind} if kind else {})
        evidence = [f"Each of {len(rows):,} rows is a run of rolls after its label."]
        if kind == "pairs":
            where = "two rows, a column for each throw"
            return Reading(title, arguments, where, lambda: _paired(entries()), evidence, doubt, names)
        return Reading(title, arguments, "a row for each die", entries, evidence, doubt)

    if options.kind == "pairs" and two:
        yield reading("", "pairs", None)
    elif options.layout or options.kind or len(names) == 1 or (options.sides and None not in sizes):
        yield reading("A row for each die", options.kind, None)
    else:
        rows_named = listing([quoted(name) for name in names])
        doubt = f"The rows {rows_named} may be separate dice, or belong together."
        if two and len(sizes) == 1 and abs(len(rows[0][1]) - len(rows[1][1])) <= 2:
            yield reading(f"{rows_named} are one throw", "pairs", doubt)
        yield reading("Each row is a separate die", None if None not in sizes else "faces", doubt)


def _paired(found: Found) -> Found:
    rows: dict[int, array[int]] = {}
    for entry in found:
        if isinstance(entry, Skipped) and entry.reason == "not a roll":
            raise InputError(f"Line {entry.line} holds {quoted(entry.text)}, so its rolls cannot be paired.")
        if isinstance(entry, Skipped):
            yield entry
        else:
            rows.setdefault(entry[0], array("H")).extend(entry[2])
    (line, first), (_, second) = rows.items()
    if len(first) != len(second):
        raise InputError(f"The two rows hold {len(first):,} and {len(second):,} rolls, so they cannot be paired.")
    faces = zip(map(decode, first), map(decode, second), strict=True)
    pairs = (encode((a, b)) if isinstance(a, int) and isinstance(b, int) else 0 for a, b in faces)
    yield line, "", array("H", (code or 0 for code in pairs)), 1
