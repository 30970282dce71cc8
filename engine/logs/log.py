"""A log of rolls, and the choices that say how to read one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..inputs import InputError

KINDS = ("pairs", "totals", "faces", "successes")
LAYOUTS = ("rows", "stream", "tally", "table", "across", "sections", "counts", "chat")
ZEROS = ("skip", "highest", "lowest")
MAX_FACE = 100
MAX_DICE = 30

Value = int | tuple[int, int]
Arguments = dict[str, Any]
"""Keywords for `read_rolls`."""


class Options(NamedTuple):
    """What the caller has decided; None leaves it to the reader."""

    kind: str | None = None
    layout: str | None = None
    columns: Sequence[int | str] | None = None
    sides: int | None = None
    unordered: bool | None = None
    dice: int | None = None
    hits: int | None = None
    zero: str | None = None
    by: Sequence[int | str] | None = None


class AmbiguousLogError(InputError):
    """The log can be read in several ways. `choices` maps a description of each to arguments for `read_rolls`."""

    def __init__(self, cause: str, choices: dict[str, Arguments]) -> None:
        super().__init__(cause, choices)
        self.cause, self.choices = cause, choices

    def __str__(self) -> str:
        spelt = (
            f"{title} ({', '.join(f'{name}={value!r}' for name, value in arguments.items())})"
            for title, arguments in self.choices.items()
        )
        return f"{self.cause} Choose: {'; or '.join(spelt)}."


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


class Example(NamedTuple):
    """One of the user's own lines, and what was made of it."""

    line: int
    text: str
    read_as: str


@dataclass(frozen=True)
class RollLog:
    kind: str
    """One of KINDS."""
    counts: dict[Any, int]
    """How often each pair, total, face or number of successes came."""
    sides: int
    dice: int
    """How many are thrown for one roll."""
    hits: int = 0
    """How many faces of a die count as a success."""
    unordered: bool = False
    """The pairs were written down sorted, so the two dice cannot be told apart."""
    transitions: dict[str, np.ndarray] = field(default_factory=dict, compare=False, repr=False)
    """For each die or total, how often the value `row` was followed by the value `column`. Empty with no order."""
    parts: dict[str, "RollLog"] = field(default_factory=dict)
    """Where the file holds several dice, the log of each. They are judged apart, though `counts` adds them up."""
    reading: str = ""
    """Where in the file the rolls were found."""
    recogniser: str = ""
    evidence: list[str] = field(default_factory=list)
    first_rolls: list[Value] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The columns, sheets and labels that hold no rolls."""
    notices: list[str] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(self.counts.values())


def pair_table(log: RollLog) -> np.ndarray:
    table = np.zeros((log.sides, log.sides), dtype=np.int64)
    for (first, second), times in log.counts.items():
        table[first - 1, second - 1] = times
    return table


def written(value: Value) -> str:
    return str(value) if isinstance(value, int) else f"{value[0]}-{value[1]}"


def listing(labels: Sequence[str]) -> str:
    shown = [*labels[:8], f"{len(labels) - 8:,} more"] if len(labels) > 9 else labels
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
