"""Logs that are a table of counts: a square with the first die by row, or one row under its faces or totals."""

from ..inputs import InputError, quoted
from .cells import count_of, value_of
from .gathering import Entry
from .log import MAX_FACE, AmbiguousLogError
from .sources import Row


def from_table(sample: list[Row], insist: bool) -> list[Entry] | None:
    if len(sample) <= 2 * MAX_FACE:
        for at, (_, head) in enumerate(sample):
            if entries := _under(head, [row for row in sample[at + 1 :] if _numbers(row[1]) > 1]):
                return entries
        if entries := _bare_square([row for row in sample if _numbers(row[1]) > 1], insist):
            return entries
    if insist:
        raise InputError("A table needs six rows of six counts, or a row and a column of faces around its counts.")
    return None


def _numbers(cells: list[str]) -> int:
    return sum(bool(cell.strip()) and count_of(cell) is not None for cell in cells[:100])


def _count(line: int, cells: list[str], place: int) -> int:
    times = count_of(cells[place]) if place < len(cells) else 0
    if times is None:
        raise InputError(f"Line {line}: a count must be a whole number, not {quoted(cells[place])}.")
    return times


def _label(cell: str) -> int | None:
    """A face, perhaps with its die's name before it, as in "red 3"."""
    value = value_of(cell.split()[-1]) if cell.strip() else None
    return value if isinstance(value, int) else None


def _under(head: list[str], body: list[Row]) -> list[Entry] | None:
    """The counts below `head`, if that is a run of faces or totals."""
    labels = {place: label for place, cell in enumerate(head[:100]) if (label := _label(cell)) is not None}
    run = sorted(labels.values())
    _refuse_damaged_square(head, body)
    if not body or len(run) < 4 or run[0] not in (1, 2) or run != list(range(run[0], run[0] + len(run))):
        return None
    shift = int(min(labels) == 0 and len(body[0][1]) > len(head))  # a header with no corner cell
    beside = min(labels) + shift - 1
    square = [
        (line, face, cells) for line, cells in body if 0 <= beside < len(cells) and (face := _label(cells[beside]))
    ]
    if run[0] == 1 and sorted(face for _, face, _ in square) == run:
        return [
            (line, (first, second), _count(line, cells, place + shift), 0)
            for line, first, cells in square
            for place, second in labels.items()
        ]
    if len(body) == 1 and list(labels.values()) == run and all(value_of(head[place]) for place in labels):
        line, cells = body[0]
        return [(line, label, _count(line, cells, place + shift), 0) for place, label in labels.items()]
    return None


def _refuse_damaged_square(head: list[str], body: list[Row]) -> None:
    """A 6×6 table with one label spoilt, which would otherwise pass for a tally of six dice."""
    across, down = [_label(cell) for cell in head[1:7]], [_label(cells[0]) for _, cells in body[:6]]
    wrong = [at for at, label in enumerate([*across, *down]) if label != at % 6 + 1]
    if len(across) == len(down) == 6 and len(wrong) == 1:
        side, face = ("row" if wrong[0] >= 6 else "column"), wrong[0] % 6 + 1
        raise InputError(
            f"This looks like a 6×6 table of counts, but its {side} for face {face} is not labelled {face}."
        )


def _bare_square(body: list[Row], insist: bool) -> list[Entry] | None:
    rows = [(line, [cell for cell in cells if cell.strip()]) for line, cells in body]
    if len(rows) == 7 and [count_of(cell) for cell in rows[0][1]] == [1, 2, 3, 4, 5, 6]:
        rows, insist = rows[1:], True
    if len(rows) != 6 or any(len(cells) != 6 or _numbers(cells) != 6 for _, cells in rows):
        return None
    entries: list[Entry] = [
        (line, (first, at + 1), _count(line, cells, at), 0)
        for first, (line, cells) in enumerate(rows, 1)
        for at in range(6)
    ]
    if insist or not all(1 <= times <= MAX_FACE for _, _, times, _ in entries):
        return entries
    raise AmbiguousLogError(
        "Six rows of six small numbers may be a table of counts, or 36 rolls.",
        {"A table of counts": {"layout": "table"}, "36 rolls": {"layout": "stream"}},
    )
