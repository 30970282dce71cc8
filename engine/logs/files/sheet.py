"""What every type of file is turned into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ..log import Skipped

MAX_COLUMNS = 200
SAMPLE = 2000

Row = tuple[int, list[str]]
"""A line's number and its cells. A very long line comes as several rows with the same number."""


@dataclass
class Sheet:
    """Rows of cells. Each call starts again from the top, so that no text is ever held as a list of cells."""

    rows: Callable[[], Iterator[Row]]
    heads: Callable[[], Iterator[Row]] | None = None
    """The rows without the continuations of long lines, if there may be any."""
    written: Callable[[], Iterator[tuple[int, str]]] | None = None
    """The lines as they stand in the file, if it has lines."""
    comments: dict[int, Skipped] = field(default_factory=dict)
    """Those with numbers in them, filled in as the rows are read."""
    decimal_comma: bool = False

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows that are not empty, cut a little past the columns that are looked at."""
        rows = (self.heads or self.rows)()
        filled = ((line, cells[: MAX_COLUMNS + 50]) for line, cells in rows if any(map(str.strip, cells)))
        return list(islice(filled, SAMPLE))

    def lines(self) -> Iterator[tuple[int, str]]:
        return self.written() if self.written else ((line, joined(cells, None)) for line, cells in self.rows())


def joined(cells: Iterable[str], most: int | None = 100) -> str:
    return ", ".join(cell.strip() for cell in islice(cells, most) if cell.strip())[:most]


def skip(line: int, cells: Iterable[str], reason: str) -> Skipped:
    return Skipped(line, joined(cells), reason)
