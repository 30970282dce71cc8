"""A room: everything that one feature adds to the product."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .figures import Figure, Numbers
from .scenario import Changes, Constraint, Field, GameEntry, Scenario


class Page(NamedTuple):
    path: str
    """It also names the script in `pages`."""
    title: str
    group: str
    """Its heading in the navigation."""


class Action(NamedTuple):
    """An edit that Python works out when its turn comes, from the scenario as it is by then."""

    name: str
    changes: Callable[..., Changes]
    """Takes the scenario and the control's arguments, which are text. May raise InputError."""


class Download(NamedTuple):
    file_name: str
    content: Callable[[Scenario], str | bytes]


class Upload(NamedTuple):
    name: str
    take: Callable[[bytes], Numbers]
    most_bytes: int


@dataclass(frozen=True)
class Room:
    page: Page | None = None
    fields: Sequence[Field[Any]] = ()
    """Besides its games' terms."""
    families: Mapping[str, Callable[[str], Field[Any]]] = field(default_factory=dict)
    constraints: Sequence[Constraint] = ()
    games: Sequence[GameEntry] = ()
    figures: Sequence[Figure] = ()
    actions: Sequence[Action] = ()
    downloads: Sequence[Download] = ()
    uploads: Sequence[Upload] = ()
