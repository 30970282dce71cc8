"""A tally in several blocks: one that goes on in further columns, or one for each die."""

from collections.abc import Iterator

from ..cells import count_of, number_of
from ..columns import SMALL, Column, labels
from ..files.sheet import MAX_COLUMNS
from ..log import MAX_FACE, listing
from ..summaries import LISTS
from .reading import Entry, Found, Page, Reading
from .sections import heading
from .tables import others

_LISTS = [*LISTS, *(list(range(1, sides + 1)) for sides in (4, 30, MAX_FACE))]


def tallies_side_by_side(page: Page) -> Iterator[Reading]:
    """Faces, counts, faces, counts, and so on."""
    columns = [column for column in page.grid.columns if column.numbers]
    listed, counts = columns[::2], columns[1::2]
    if page.options.columns or len(listed) < 2 or len(listed) != len(counts) or len(page.sheet.sample) > MAX_FACE + 10:
        return
    apart = all(column.numbers in _LISTS for column in listed)
    if not apart and [number for column in listed for number in column.numbers] not in _LISTS:
        return
    entries: list[Entry] = []
    for label, count in zip(listed, counts, strict=True):
        for line, cells in page.sheet.sample:
            if line >= page.grid.first_line and (face := number_of(_cell(cells, label))) in label.numbers:
                if (times := count_of(_cell(cells, count))) is None:
                    return
                entries.append((line, _name(label, listed) if apart else "", [face], times))
    sure = page.options.layout or all(it.role == "count" for it in counts) or max(it.highest for it in counts) > SMALL
    doubt = None if sure else f"The numbers in {labels(listed)} may list the faces of a tally, or number the rolls."
    where = f"a tally of {labels(listed)}, counted in {labels(counts)}"
    yield _reading(page, entries, set(), where, doubt, page.grid.unused(columns))


def _cell(cells: list[str], column: Column) -> str:
    return cells[column.place].strip(" :") if column.place < len(cells) else ""


def _name(column: Column, listed: list[Column]) -> str:
    own = column.name and len({it.name.lower() for it in listed}) == len(listed)
    return column.name if own else f"column {column.place + 1}"


def tallies_under_headings(page: Page) -> Iterator[Reading]:
    """A line such as "Red die", and beneath it each face with its count."""
    sample = page.sheet.sample
    if page.options.columns or len(sample) > 5 * MAX_COLUMNS:
        return
    blocks: dict[str, list[Entry]] = {}
    die, named, more = "", set(), False
    for line, row in sample:
        cells = [cell for cell in row if cell.strip(" =-")]
        if len(cells) > 1 and (face := number_of(cells[0])) and (times := count_of(cells[1])) is not None:
            blocks.setdefault(die, []).append((line, die, [face], times))
            more = more or len(cells) > 2
        elif name := heading(row):
            die = name
            named.add(line)
    if len(blocks) > 1 and all(name and [it[2][0] for it in block] in _LISTS for name, block in blocks.items()):
        where = f"a tally under each of {listing(list(blocks))}"
        entries = [entry for block in blocks.values() for entry in block]
        yield _reading(page, entries, named, where, None, ["what follows the first count of each line"] * more)


def _reading(
    page: Page, entries: list[Entry], headings: set[int], where: str, doubt: str | None, unused: list[str]
) -> Reading:
    entries.sort(key=lambda entry: entry[0])
    found: Found = [*others(page.sheet.sample, headings | {entry[0] for entry in entries}), *entries]
    evidence = ["Each block lists its rolls once, in order."]
    return Reading("A tally", {"layout": "tally"}, where, lambda: found, evidence, doubt, unused=unused, in_order=False)
