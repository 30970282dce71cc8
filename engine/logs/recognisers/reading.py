"""What a recogniser gives: one way to read a sheet, with its evidence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..files.sheet import Sheet
from ..grid import Grid, grid
from ..log import Arguments, Options, Skipped

Entry = tuple[int, str, Sequence[int], int]
"""A line, the die that it belongs to ("" if there is one), the codes of its values, and how often each came."""
Found = Iterable[Entry | Skipped]


@dataclass(frozen=True)
class Page:
    """What a recogniser looks at."""

    sheet: Sheet
    options: Options

    @cached_property
    def grid(self) -> Grid:
        return grid(self.sheet.sample)


@dataclass(frozen=True)
class Reading:
    title: str
    """As one answer to a question."""
    arguments: Arguments
    """Those of `read_rolls` that choose this reading."""
    where: str
    entries: Callable[[], Found]
    evidence: list[str]
    doubt: str | None = None
    """Why it may not be taken unasked."""
    names: list[str] = field(default_factory=list)
    """The headers over the rolls, which may say what they are."""
    unused: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    in_order: bool = True


Recogniser = Callable[[Page], Iterator[Reading]]
