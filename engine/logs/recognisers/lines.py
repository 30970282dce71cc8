"""Taking rolls out of chosen columns, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from ...inputs import InputError, quoted
from ..cells import (
    TURNED_INTO_DATES,
    TURNED_INTO_TIMES,
    count_of,
    encode,
    is_date,
    is_formula,
    is_pair_as_time,
    number_of,
    value_of,
)
from ..columns import Column, labels, places
from ..files.sheet import skip
from ..grid import SUMMARY, has_content, opens_summary
from ..log import AmbiguousLogError, Skipped, Value
from ..names import is_summary, says
from .reading import Entry, Found, Page

REMEMBERED = 20_000


@dataclass(frozen=True)
class Picked:
    """The part that each column plays."""

    rolls: Sequence[Column]
    as_pair: bool = False
    counts: Sequence[Column] = ()
    """In a tally, how often each roll came."""
    decimals: Sequence[Column] = ()
    """Those counts in which 21.000 is 21."""
    check: Column | None = None
    """A sum that must agree with the dice."""
    by: Sequence[Column] = ()
    """Labels that say which die a row belongs to."""
    apart: bool = False
    """Whether each column of rolls, or of counts, is a die of its own."""

    @property
    def used(self) -> list[Column]:
        return [*self.rolls, *self.counts, *self.by, *([self.check] if self.check else [])]


def from_lines(page: Page, picked: Picked) -> Found:
    """Rows that agree in every cell that matters are worked out once."""
    grid, used = page.grid, {column.place for column in picked.used}
    steady = [it for it in grid.columns if it.name or it in grid.beside or it.filled > len(it.cells) / 4]
    width = max(used | {column.place for column in steady}) + 1
    blank = sorted(set(range(width)) - {column.place for column in grid.columns})
    matters, padding = itemgetter(*used, *blank), [""] * width
    first_line, labelled = grid.first_line, 0 not in used
    numbered = any(column.place == 0 and column.is_index and not column.holds_words for column in grid.columns)
    known: dict[object, list[Entry]] = {}
    summary, last = False, 0
    yield from grid.above
    for line, cells in page.sheet.rows():
        if line < first_line:
            continue
        if len(cells) < width:
            cells = cells + padding[len(cells) :]
        key = matters(cells)
        found: Sequence[Entry | Skipped] | None = known.get(key)
        if line == last or (len(cells) > width and any(value_of(cell) for cell in cells[width:])):
            found = [skip(line, cells, "more numbers than the other lines have")] if not grid.wide else found
            if line == last and grid.wide:
                continue
        last = line
        if found is None:
            found = _entries(line, cells, picked, blank)
            if found and not any(isinstance(entry, Skipped) for entry in found):
                if len(known) < REMEMBERED:
                    known[key] = found  # type: ignore[assignment]
            elif found and all(value_of(cell) is None for cell in cells):
                summary = opens_summary(cells, grid.header)
        worded = labelled and cells[0][-1:] > "9"
        if found and (summary or (worded and (is_summary(cells[0]) or (numbered and cells[0][0].isalpha())))):
            yield skip(line, cells, SUMMARY)
            continue
        for entry in found:
            yield entry if isinstance(entry, Skipped) else (line, entry[1], entry[2], entry[3])


def _entries(line: int, cells: list[str], picked: Picked, blank: list[int]) -> list[Entry | Skipped]:
    texts = [cells[column.place] for column in picked.rolls]
    values = [value_of(text) for text in texts]
    if None in values and (picked.as_pair or values.count(None) == len(values)):
        return [skip(line, cells, _why_not(line, cells, texts, picked))] if has_content(cells) else []
    if picked.as_pair:
        if not (isinstance(values[0], int) and isinstance(values[1], int)):
            return [skip(line, cells, "a pair where one die should be")]
        values = [(values[0], values[1])]
    if picked.check:
        _check_sum(line, values[0], value_of(cells[picked.check.place]), picked.check, picked)
    label = " ".join(_label(column, cells[column.place]) for column in picked.by)
    found: list[Entry | Skipped] = [
        skip(line, [cells[place]], "outside the columns") for place in blank if value_of(cells[place]) is not None
    ]
    for column, value in zip(picked.rolls, values, strict=False):
        if (code := encode(value)) is None:
            if value is not None or cells[column.place].strip():
                found.append(skip(line, cells if len(values) == 1 else [cells[column.place]], "not a roll"))
            continue
        for source in picked.counts or [column]:
            name = f"{label} {source.name or source.label}".strip() if picked.apart else label
            found.append((line, name, [code], _times(line, cells, source, picked) if picked.counts else 1))
    return found


def _label(column: Column, cell: str) -> str:
    text = " ".join(cell.strip(' :"').split())[:60]
    if number_of(text) is None:
        return text or "unlabelled"
    return f"d{text}" if says(column.name, "sides|size") else f"{column.name or 'die'} {text}"


def _times(line: int, cells: list[str], column: Column, picked: Picked) -> int:
    cell = cells[column.place]
    times = number_of(cell) if column in picked.decimals and cell.strip() else count_of(cell)
    if times is None:
        cure = " It is a formula with no stored value: save the file from a spreadsheet." * is_formula(cell)
        raise InputError(f"Line {line}: a count must be a whole number, not {quoted(cell)}.{cure}")
    return times


def _why_not(line: int, cells: list[str], texts: list[str], picked: Picked) -> str:
    if picked.rolls[0].holds_pairs:
        for mistaken, message in ((is_date, TURNED_INTO_DATES), (is_pair_as_time, TURNED_INTO_TIMES)):
            if mistaken(texts[0]):
                raise InputError(f"Line {line}: {message}")
    if any(map(is_formula, texts)):
        return "a formula with no stored value"
    if any(map(is_summary, cells)) or not any(map(str.strip, texts)):
        return SUMMARY if any(map(is_summary, cells)) else "not a roll"
    return "a die is missing or is not a whole number" if any(map(value_of, texts)) else "not a roll"


def _check_sum(line: int, roll: Value | None, total: Value | None, check: Column, picked: Picked) -> None:
    pair = divmod(roll, 10) if isinstance(roll, int) else roll
    if pair and all(pair) and isinstance(total, int) and sum(pair) != total:
        raise AmbiguousLogError(
            f"Line {line}: the sum in {check.label} is {total}, but the dice in {labels(picked.rolls)} show "
            f"{pair[0]} and {pair[1]}. Correct it, or say which to trust.",
            {
                "Trust the dice": {"kind": "pairs", "columns": places(picked.rolls)},
                "Trust the sum": {"kind": "totals", "columns": places([check])},
            },
        )
