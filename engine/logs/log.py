"""A log of rolls, and the choices that say how to read one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..inputs import InputError

KINDS = ("pairs", "totals", "faces")
LAYOUTS = ("rows", "stream", "tally", "table")
MAX_FACE = 20

Value = int | tuple[int, int]


class Options(NamedTuple):
    """What the caller has decided; None leaves it to the reader."""

    kind: str | None = None
    layout: str | None = None
    columns: Sequence[int | str] | None = None
    sides: int | None = None
    unordered: bool | None = None


class AmbiguousLogError(InputError):
    """The log can be read in several ways. `choices` maps a description of each to arguments for `read_rolls`."""

    def __init__(self, cause: str, choices: dict[str, dict[str, Any]]) -> None:
        super().__init__(cause)
        self.choices = choices


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class RollLog:
    kind: str
    """"pairs", "totals" or "faces"."""
    counts: dict[Any, int]
    """How often each pair, total or face came."""
    skipped: list[Skipped]
    sides: int
    reading: str
    """Where in the file the rolls were found."""
    notices: list[str]
    first_rolls: list[Value]
    unordered: bool = False
    """The pairs were written down sorted, so the two dice cannot be told apart."""
    separate: tuple[tuple[str, Counter[Any]], ...] = ()
    """The name and counts of each die, where faces of several were logged side by side."""

    @property
    def count(self) -> int:
        return sum(self.counts.values())
