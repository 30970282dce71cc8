"""Taking the values out of a log, line by line, once its layout is known."""

import re
from collections.abc import Iterable

from ..inputs import InputError, quoted
from .cells import count_of, is_date, value_of
from .columns import Grid, listing
from .layouts import TURNED_INTO_DATES, Choice
from .log import AmbiguousLogError, Skipped, Value
from .sources import Row

_SUMMARIES = {"total", "totals", "sum", "mean", "average", "count"}
_LABEL = re.compile(r"^[^:]*[^\W\d_][^:]*:")


Entry = tuple[int, Value, int, int]
"""A line, a value on it, how often that came, and which of several separate dice it belongs to."""
Found = Iterable[Entry | Skipped]


def _skip(line: int, cells: Iterable[str], reason: str) -> Skipped:
    return Skipped(line, ", ".join(cell.strip() for cell in cells if cell.strip())[:100], reason)


def _has_content(cells: list[str]) -> bool:
    return any(cell.strip(" \t\x1a-=|:`") for cell in cells)


def from_rows(rows: Iterable[Row], grid: Grid, choice: Choice, as_pair: bool) -> Found:
    """One roll a row, or one for each separate column; in a tally, with a count."""
    places, first_line = [column.place for column in choice.rolls], grid.first_line
    width = max(column.place for column in grid.columns) + 1
    usual = max(column.place for column in grid.columns if column.name or column.filled > len(column.cells) / 4) + 1
    usual = max(usual, max(places) + 1)
    check = choice.check.place if choice.check else None
    yield from (_skip(line, cells, "not a roll") for line, cells in grid.passed_over if _has_content(cells))
    for line, cells in rows:
        if line < first_line:
            continue
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        values = [value_of(cells[place]) for place in places]
        if None in values and (as_pair or not any(values)):
            if choice.rolls[0].holds_pairs and is_date(cells[places[0]]):
                raise InputError(f"Line {line}: {TURNED_INTO_DATES}")
            if _has_content(cells):
                yield _skip(line, cells, "a die is missing or is not a whole number" if any(values) else "not a roll")
        elif len(cells) > usual and any(value_of(cell) for cell in cells[usual:]):
            yield _skip(line, cells, "more numbers than the other lines have")
        elif places[0] and cells[0].strip(" :").lower() in _SUMMARIES:
            yield _skip(line, cells, "a summary, not a roll")
        elif as_pair and tuple in map(type, values):
            yield _skip(line, cells, "a pair where one die should be")
        else:
            rolls: list[Value | None] = [tuple(values)] if as_pair else values  # type: ignore[list-item]
            if check is not None:
                _check_sum(line, rolls[0], value_of(cells[check]), choice)
            if choice.counts:
                yield from _counted(line, cells, rolls[0], choice)
                continue
            for die, roll in enumerate(rolls):
                if roll is not None:
                    yield line, roll, 1, die
                elif cells[places[die]].strip():
                    yield _skip(line, [cells[places[die]]], "not a roll")


def _counted(line: int, cells: list[str], roll: Value | None, choice: Choice) -> Found:
    for die, column in enumerate(choice.counts):
        times = count_of(cells[column.place])
        if times is None or roll is None:
            raise InputError(f"Line {line}: a count must be a whole number, not {quoted(cells[column.place])}.")
        yield line, roll, times, die


def _check_sum(line: int, roll: Value | None, total: Value | None, choice: Choice) -> None:
    pair = divmod(roll, 10) if isinstance(roll, int) else roll
    if pair and all(pair) and isinstance(total, int) and sum(pair) != total and choice.check:
        raise AmbiguousLogError(
            f"Line {line}: the sum in {choice.check.label} is {total}, but the dice in {listing(choice.rolls)} show "
            f"{pair[0]} and {pair[1]}. Correct it, or say which to trust.",
            {
                "Trust the dice": {"kind": "pairs", "columns": [column.place + 1 for column in choice.rolls]},
                "Trust the sum": {"kind": "totals", "columns": [choice.check.place + 1]},
            },
        )


def from_stream(rows: Iterable[Row], in_twos: bool) -> Found:
    """Any number of rolls a line. A line of words is a heading, whatever numbers it has in it."""
    started = False
    for line, cells in rows:
        text = _LABEL.sub("", "\t".join(cells), count=1) if ":" in "".join(cells[:6]) else "\t".join(cells)
        tokens = [token for cell in text.split("\t") for token in _tokens(cell)]
        values = [value_of(token) for token in tokens]
        if None in values and sum(map(is_date, tokens)) > 2:
            raise InputError(f"Line {line}: {TURNED_INTO_DATES}")
        if values.count(None) > len(values) / 4:
            if started:
                yield _skip(line, cells, "a heading or a note, not rolls")
            continue
        started = started or bool(values)
        yield from (
            _skip(line, [token], "not a roll") for token, value in zip(tokens, values, strict=True) if value is None
        )
        rolls = [value for value in values if value is not None]
        if in_twos and rolls and all(isinstance(roll, int) and roll <= 6 for roll in rolls):
            if len(rolls) % 2 or None in values:
                raise InputError(f"Line {line} has an odd or broken run of faces, so they cannot be paired.")
            rolls = list(zip(rolls[::2], rolls[1::2], strict=True))  # type: ignore[arg-type]
        yield from ((line, roll, 1, 0) for roll in rolls)


def _tokens(cell: str) -> list[str]:
    if len(cell) < 8 and (len(cell) < 6 or not cell.isdigit()) and value_of(cell) is not None:
        return [cell]
    words = re.split(r"[\s,;]+", cell.strip(' \t"[]()'))
    return [part for word in words if word for part in (word if len(word) > 2 and not word.strip("123456") else [word])]
