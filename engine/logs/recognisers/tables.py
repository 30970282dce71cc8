"""Tables of counts: a square with the first die by row, rows under their faces, or the counts alone."""

import re
from collections.abc import Iterator

from ...inputs import InputError, quoted
from ..cells import count_of, encode, has_number, number_of
from ..columns import SMALL
from ..files.sheet import SAMPLE, Row, joined, skip
from ..grid import SUMMARY, TITLE
from ..log import MAX_FACE, Skipped
from ..names import is_summary, notation, role_of, says, says_roll
from .reading import Entry, Found, Page, Reading

USUAL_RUNS = (4, 6, 8, 10, 11, 12, 20, 30, 100)

_NUMBER_WORDS = {
    form: number
    for number, word in enumerate("one two three four five six seven eight nine ten eleven twelve".split(), 1)  # noqa: SIM905
    for form in (word, f"{word}s", f"{word}es")
}
_FACE = re.compile(r"(?:(?:faces?|sides?|totals?|sums?|counts?|freq\w*|number|no|of|n|rolled|an?|#)[\s_.]*)*(\w+?)'?s?")


def counts_in(cells: list[str]) -> int:
    return sum(bool(cell.strip()) and count_of(cell) is not None for cell in cells)


def _count(line: int, cells: list[str], place: int) -> int:
    times = count_of(cells[place]) if place < len(cells) else 0
    if times is None:
        raise InputError(f"Line {line}: a count must be a whole number, not {quoted(cells[place])}.")
    return times


def _label(cell: str) -> int | None:
    """A face, perhaps with its die's name before it, as in "red 3"."""
    return number_of(cell.split()[-1]) if cell.strip() else None


def face_named(cell: str) -> int | None:
    """What a column of counts is called: 3, "3s", "Three" or "Face 3"."""
    text = cell.strip(" \t\"'").lower()[:40]
    if (number := _NUMBER_WORDS.get(text, number_of(text))) is not None:
        return number
    return _NUMBER_WORDS.get(match[1], number_of(match[1])) if (match := _FACE.fullmatch(text)) else None


def _is_run(labels: dict[int, int], starts: tuple[int, ...]) -> bool:
    run = sorted(labels.values())
    return len(run) >= 4 and run[0] in starts and run == list(range(run[0], run[0] + len(run)))


def others(rows: list[Row], used: set[int]) -> list[Skipped]:
    """The lines around a table that hold numbers."""
    return [
        skip(line, cells, TITLE if line < min(used) else SUMMARY)
        for line, cells in rows
        if line not in used and has_number(joined(cells))
    ]


def _square(entries: list[Entry], rest: list[Skipped], evidence: str, doubt: str | None, unused: list[str]) -> Reading:
    found: Found = [*rest, *entries]
    title, where = "A table of counts", "a table of counts"
    return Reading(title, {"layout": "table"}, where, lambda: found, [evidence], doubt, unused=unused, in_order=False)


def square_of_counts(page: Page) -> Iterator[Reading]:
    sample = page.sheet.sample
    if page.options.columns or len(sample) > 2 * SMALL:
        return
    for at, (head_line, head) in enumerate(sample):
        body = [row for row in sample[at + 1 :] if counts_in(row[1]) > 1]
        labels = {place: label for place, cell in enumerate(head) if (label := _label(cell)) is not None}
        _refuse_damaged_square(head, body)
        if not body or not _is_run(labels, (1,)):
            continue
        shift = int(min(labels) == 0 and len(body[0][1]) > len(head))  # a header with no corner cell
        beside = min(labels) + shift - 1
        rows = [(line, _label(cells[beside]), cells) for line, cells in body if 0 <= beside < len(cells)]
        square = [(line, face, cells) for line, face, cells in rows if face]
        if sorted(face for _, face, _ in square) == sorted(labels.values()) and role_of(head[beside]) != "batch":
            entries: list[Entry] = [
                (line, "", [encode((first, second)) or 0], _count(line, cells, place + shift))
                for line, first, cells in square
                for place, second in labels.items()
            ]
            rest = others(sample, {head_line, *(line for line, _, _ in square)})
            unused = _unused(head, square[0][2], {beside, *(place + shift for place in labels)})
            yield _square(entries, rest, "The same faces run along the top and down the side.", None, unused)
            return
    yield from _bare_square(page)


def _unused(head: list[str], row: list[str], used: set[int]) -> list[str]:
    return [
        quoted(head[place]) if place < len(head) and head[place].strip() else f"column {place + 1}"
        for place, cell in enumerate(row)
        if cell.strip() and place not in used
    ]


def _refuse_damaged_square(head: list[str], body: list[Row]) -> None:
    """A 6×6 table with one label spoilt, which would otherwise pass for a tally of six dice."""
    across, down = [_label(cell) for cell in head[1:7]], [_label(cells[0]) for _, cells in body[:6]]
    wrong = [at for at, label in enumerate([*across, *down]) if label != at % 6 + 1]
    if len(across) == len(down) == 6 and len(wrong) == 1 and len(body) < 8:
        side, face = ("row" if wrong[0] >= 6 else "column"), wrong[0] % 6 + 1
        raise InputError(
            f"This looks like a 6×6 table of counts, but its {side} for face {face} is not labelled {face}."
        )


def _bare_square(page: Page) -> Iterator[Reading]:
    rows = [(line, [it for it in cells if it.strip()]) for line, cells in page.sheet.sample if counts_in(cells) > 1]
    rest, sure = others(page.sheet.sample, {line for line, _ in rows} or {0}), page.options.layout == "table"
    if len(rows) == 7 and [count_of(cell) for cell in rows[0][1]] == [1, 2, 3, 4, 5, 6]:
        rows, sure = rows[1:], True
    if len(rows) != 6 or any(len(cells) != 6 or counts_in(cells) != 6 for _, cells in rows):
        return
    if any(face_named(name) for name in page.grid.header if number_of(name) is None):
        return
    entries: list[Entry] = [
        (line, "", [encode((first, at + 1)) or 0], _count(line, cells, at))
        for first, (line, cells) in enumerate(rows, 1)
        for at in range(6)
    ]
    sure = sure or not all(1 <= times <= SMALL for *_, times in entries)
    doubt = None if sure else "Six rows of six small numbers may be a table of counts, or 36 rolls."
    yield _square(entries, rest, "There are six rows of six counts.", doubt, [])


def counts_across(page: Page) -> Iterator[Reading]:
    """Faces or totals along the top, and beneath them one row of counts, or a row for each group or die."""
    sample, options = page.sheet.sample, page.options
    for at, (head_line, head) in enumerate(sample[:10]):
        faces = {place: face for place, cell in enumerate(head) if (face := face_named(cell)) is not None}
        in_order = list(faces.values()) in (sorted(faces.values()), sorted(faces.values(), reverse=True))
        if options.columns or (counts_in(head) > 3 and not in_order):
            return
        gapped = in_order and len(set(faces.values())) == len(faces) and max(faces.values(), default=0) <= SMALL
        gapped = gapped and len(sample) == at + 2 and len(faces) >= (3 if role_of(sample[-1][1][0]) == "count" else 6)
        if gapped or (_is_run(faces, (0, 1, 2, 3, 4)) and len(faces) <= MAX_FACE):
            if any(counts_in(cells) >= len(faces) for _, cells in sample[:at]):
                return
            body = [cells for _, cells in sample[at + 1 :] if counts_in(cells) > 1]
            if body:
                yield from _across(page, head_line, head, faces, body)
            return


def _across(
    page: Page, head_line: int, head: list[str], faces: dict[int, int], body: list[list[str]]
) -> Iterator[Reading]:
    shift = int(min(faces) == 0 and len(body[0]) > len(head) and count_of(body[0][0]) is None)
    faces = {place + shift: face for place, face in faces.items()}
    first, options = min(faces), page.options

    def label(cells: list[str]) -> str:
        return " ".join(cell.strip(' :"') for cell in cells[:first] if cell.strip())

    def is_derived(cells: list[str]) -> bool:
        name = label(cells)
        return len(body) > 1 and role_of(name) != "count" and (is_summary(name) or role_of(name) == "other")

    groups = [cells for cells in body if not is_derived(cells)]
    counts = [[count_of(cells[place]) or 0 for place in faces if place < len(cells)] for cells in groups]
    sums = None
    if len(counts) > 2 and counts[-1] == [sum(column) for column in zip(*counts[:-1], strict=False)]:
        sums, counts = groups.pop(), counts[:-1]
    corner, names = label(head), [label(cells) for cells in groups]
    bare = all(number_of(head[place - shift]) is not None for place in faces)
    numbered = min(faces.values()) == 1 and (
        (len(faces) not in USUAL_RUNS and _is_run(faces, (1,))) or says(corner, "trial|throw|turn|nr")
    )
    beyond = any(not 1 <= times <= max(12, len(faces)) for row in counts for times in row)
    level = len(counts) > 2 and len(set(map(sum, counts))) == 1
    said = any(role_of(name) == "count" for name in names) or says(corner, "faces?|sides?|totals?|sums?")
    if not counts or (bare and not said and options.layout is None and (numbered or any(map(says_roll, names)))):
        return
    sure = options.layout or said or not bare or level or (beyond and (len(counts) == 1 or first > 0))
    sure = sure or (len(counts) == 1 and (len(faces) in (6, 11) or len(faces) < 6))
    if not sure and not beyond and first == 0 and len(counts) > 1:
        return  # rolls that happen to begin 1, 2, 3, 4
    dice = len(groups) > 1 and all(names) and (role_of(corner) == "die" or any(map(_names_a_die, names)))
    apart = bool(options.by) or (dice and options.by is None)

    def entries() -> Found:
        for line, cells in page.sheet.rows():
            if line > head_line and counts_in(cells) > 1 and not is_derived(cells) and cells != sums:
                for place, face in faces.items():
                    yield line, label(cells) if apart else "", [face], _count(line, cells, place)
            elif line != head_line and has_number(joined(cells)):
                yield skip(line, cells, TITLE if line < head_line else SUMMARY)

    where = "counts under their faces"
    if len(groups) > 1:
        where += ", a row for each die" if apart else f", with {min(len(groups), SAMPLE):,} rows added up"
    evidence = [f"The header runs from {min(faces.values())} to {max(faces.values())}, and counts stand beneath it."]
    evidence += [f"Every row adds up to {sum(counts[0]):,}."] * level
    doubt = None if sure else "The top row may list faces above their counts, or number the rolls beneath it."
    unused = _unused([""] * shift + head, groups[0], {*faces, *range(first * apart)})
    title, arguments = "Counts under their faces", {"layout": "table"}
    yield Reading(title, arguments, where, entries, evidence, doubt, [corner], unused, in_order=False)


def _names_a_die(name: str) -> bool:
    return role_of(name) == "die" or notation(name) is not None
