"""Choosing how a log is laid out and which columns to take, or asking where that cannot be told."""

from typing import Any, NamedTuple

from ..inputs import InputError
from .cells import count_of
from .columns import Column, Grid, listing, sum_of_two
from .log import MAX_FACE, AmbiguousLogError, Options

TURNED_INTO_DATES = (
    "A spreadsheet has turned pairs like 3-4 into dates, and their order cannot be recovered. Format the column as "
    "text before typing, or give each die a column of its own."
)


class Choice(NamedTuple):
    layout: str
    rolls: list[Column]
    counts: list[Column] = []  # noqa: RUF012
    """In a tally, how often each roll came."""
    check: Column | None = None
    """A sum that must agree with the dice."""


def choose(grid: Grid, options: Options) -> Choice:
    if options.layout == "stream":
        return Choice("stream", [])
    if options.columns:
        picked = grid.pick(options.columns)
        if options.layout == "tally" or (options.layout is None and len(picked) > 1 and picked[-1].role == "count"):
            if len(picked) < 2:
                raise InputError("A tally needs the column of rolls and then the column of counts.")
            return Choice("tally", picked[:-1], picked[-1:])
        return Choice("rows", picked)
    tally = None if options.layout == "rows" else _tally(grid, insist=options.layout == "tally")
    choice = tally or _rows(grid, options)
    backwards = [column.ordinal for column in choice.rolls] == [1, 0]
    return choice._replace(rolls=choice.rolls[::-1]) if backwards else choice


def _is_counts(column: Column) -> bool:
    return column.role != "other" and sum(count_of(cell) is not None for cell in column.cells) > len(column.cells) / 2


def _tally(grid: Grid, insist: bool) -> Choice | None:
    """A tally lists each roll once, beside how often it came."""
    labels = [column for column in grid.columns if column.holds_rolls and column.role not in ("count", "other")]
    counts = [column for column in grid.columns if column.role == "count" and _is_counts(column)]
    if counts and labels:
        dice = [column for column in labels if column.role == "die"]
        before = [column for column in labels if column.place < counts[0].place] or labels
        rolls = dice if len(dice) == 2 else [column for column in before if column.role][:1] or before[:2]
        running = counts[0].is_index and len(counts[0].numbers) > 6
        if not running:
            return Choice("tally", rolls, counts)
    others = [column for column in grid.columns if labels and column.place > labels[0].place and _is_counts(column)]
    if not others:
        if insist:
            raise InputError("A tally needs a column of rolls and a column of counts.")
        return None
    label, values = labels[0], [value for value in labels[0].values if value is not None]
    if insist:
        return Choice("tally", [label], others)
    if len(labels) > 1 and len(others) == 2 and len(values) in (21, 36):
        pairs = set(zip(labels[0].values, labels[1].values, strict=True))
        if len(pairs) == len(values) and labels[0].never_falls and labels[0].numbers[-1] == 6:
            return Choice("tally", labels[:2], others[1:])
    if len(set(values)) < len(values):
        return None
    if label.holds_pairs:
        return Choice("tally", [label], others[:1]) if len(values) >= 15 else None
    if not 4 <= len(values) <= MAX_FACE or label.numbers not in (sorted(label.numbers), sorted(label.numbers)[::-1]):
        return None
    if any(column.holds_pairs and max(column.numbers, default=0) == 0 for column in others):
        return None
    numbers = [count_of(cell) or 0 for column in others for cell in column.cells[: len(values)]]
    if label.role in ("die", "total") or min(label.numbers) > 1 or max(numbers) > MAX_FACE:
        return Choice("tally", [label], others)
    if len(values) in (4, 6, 8, 10, 12, 20) and all(column.role is None for column in others) and len(others) == 1:
        raise AmbiguousLogError(
            f"{_capital(label.label)} runs from {label.numbers[0]} to {label.numbers[-1]}: it may list the faces of a "
            "tally, or number the rolls.",
            {"A tally of faces": {"layout": "tally"}, "Numbered rolls": {"layout": "rows"}},
        )
    return None


def _rows(grid: Grid, options: Options) -> Choice:
    found = [column for column in grid.columns if column.holds_rolls]
    if options.layout is None and _is_stream(grid, found):
        return Choice("stream", [])
    found = [column for column in found if not column.is_index and column.role not in ("other", "count")]
    found = [column for column in found if not (column.role == "batch" and column.never_falls)]
    if not found:
        raise InputError(_why_nothing(grid))

    totals = [column for column in found if column.role == "total" and not column.holds_pairs]
    check = totals[0] if totals else None
    if options.kind == "totals" and check:
        return Choice("rows", totals)
    pairs = [column for column in found if column.holds_pairs]
    if len(pairs) == 1:
        return Choice("rows", pairs, check=check)
    if not pairs and (summed := sum_of_two(found)):
        return Choice("rows", list(summed[:2]), check=summed[2])
    dice = [column for column in found if column.role == "die"]
    rest = pairs or [column for column in found if column not in totals]
    if not pairs and (len(dice) == 2 or (len(dice) == 1 and all(column.role for column in rest))):
        rest = dice
    elif len(rest) > 2 and len(moving := [column for column in rest if not column.never_falls]) == 2:
        rest = moving
    if check and len(rest) < 2 and len(totals) == 1 and not dice:
        return Choice("rows", totals)
    rest = rest or totals
    if len(rest) == 1 or options.kind in ("faces", "totals"):
        return Choice("rows", rest)
    doubt = _why_not_a_pair(rest, grid.named) if len(rest) == 2 else "there are more than two"
    if len(rest) == 2 and not pairs and (doubt is None or options.kind == "pairs" or check):
        return Choice("rows", rest, check=check)
    raise AmbiguousLogError(
        f"{_capital(listing(rest))} may be separate experiments rather than the two dice of one throw: {doubt}.",
        _choices(rest),
    )


def _is_stream(grid: Grid, found: list[Column]) -> bool:
    """Many rolls a line, with nothing to set one column apart from the next."""
    roles = {column.role for column in grid.columns if column.name}
    if roles & {"die", "total"} and len(grid.columns) <= 12 and sum(bool(it.name) for it in grid.columns) > 1:
        return False
    if any(
        len(cell.split()) > 3 and cell.replace(" ", "").isdigit() for column in grid.columns for cell in column.cells
    ):
        return True
    if len(grid.columns) == 1:
        cells = [cell.strip() for cell in grid.columns[0].cells]
        return any(len(cell) > 5 for cell in cells) and all(not cell.strip("123456") for cell in cells)
    if len(found) < 2 or sum(bool(column.name) for column in found) == len(found):
        return False
    long_enough = len(found[0].cells) > 3
    if long_enough and (any(column.is_index for column in grid.columns) or sum_of_two(found)):
        return False
    several_pairs = sum(column.holds_pairs for column in found) > 1
    one_line = len(found[0].cells) == 1 and len(found) > 2
    return len(found) > 3 or several_pairs or one_line or (grid.ragged and len(found) > 2)


def _why_not_a_pair(columns: list[Column], named: bool) -> str | None:
    first, second = columns
    if first.holds_pairs:
        return "each holds pairs already"
    if abs(first.filled - second.filled) > max(2, 0.1 * len(first.cells)):
        return "they differ in length"
    if first.role == second.role == "die":
        return None
    if first.never_falls or second.never_falls:
        return "one of them never falls, like a shooter's number"
    if any(sum(number > 6 for number in column.numbers) > 0.1 * len(column.numbers) for column in columns):
        return "they hold numbers above 6"
    return "their names do not say that they are dice" if named and first.name and second.name else None


def _choices(columns: list[Column]) -> dict[str, dict[str, Any]]:
    places = [column.place + 1 for column in columns]
    choices: dict[str, dict[str, Any]] = {}
    if not columns[0].holds_pairs:
        choices[f"{_capital(listing(columns[:2]))} are one throw"] = {"kind": "pairs", "columns": places[:2]}
        choices["Each column is a separate die"] = {"kind": "faces", "columns": places}
        if max(max(column.numbers, default=0) for column in columns) > 6:
            choices["All are totals"] = {"kind": "totals", "columns": places}
    return choices | {f"Only {column.label}": {"columns": [column.place + 1]} for column in columns[:4]}


def _why_nothing(grid: Grid) -> str:
    if any(column.holds_dates and column.role != "other" for column in grid.columns):
        return TURNED_INTO_DATES
    if indices := [column for column in grid.columns if column.is_index]:
        return (
            f"No rolls were found: {indices[0].label} is a running index, not a die. Name the column that holds them."
        )
    return "No rolls were found. Expected pairs such as 3,4 or 3-4, totals, the faces of one die, or a tally."


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
