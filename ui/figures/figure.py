"""A figure: a pure function from a scenario to numbers, and the name of the painter that draws them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..scenario import Scenario

Numbers = dict[str, Any]
"""Anything that JSON holds, and numpy arrays. NaN and infinities arrive as null. `title` becomes the caption."""

Table = tuple[Sequence[str], Iterable[Sequence[object]]]
"""A header and rows."""


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    numbers: Callable[[Scenario], Numbers]
    painter: str
    """A stock painter, such as "lines", or a room's module, such as "duel/purse.js"."""
    table: Callable[[Numbers], Table] | None = None
    """Its data as CSV, from its numbers."""
    rough: Callable[[Scenario], Numbers] | None = None
    """A cheaper drawing for while the hand moves."""
    answer: bool = True
    """It gives an answer away, so a cover hides it."""
    on_release: bool = False
    """It never tries to follow a drag."""
