"""An entry in the registry of games. A bet, a way to play, the duel and a script are all this one kind of thing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from engine import Rule

from .dice import DiceSet
from .field import Field

if TYPE_CHECKING:
    from .scenario import Scenario


class TermField(NamedTuple):
    """Something about a game that a house can change, with what its control needs."""

    field: Field[Any]
    label: str
    help: str = ""
    width: float = 7
    """In rem."""


@dataclass(frozen=True, eq=False)
class GameEntry:
    name: str
    title: str
    group: str
    sentence: str
    rule: Callable[["Scenario"], Rule]
    dice_set: Callable[["Scenario"], DiceSet]
    terms: tuple[TermField, ...] = ()
    staked: bool = True
    """Its value is a share of a stake, and reads as an edge in percent. Otherwise it is money a game."""
    keywords: tuple[str, ...] = ()
    """Other words that a search should find it by."""
    page: str = "table"
    """The page that explains it."""
    chosen_by: str = "bet"
    """The field that chooses it on that page, if any does."""
    own_title: Callable[["Scenario"], str] | None = None
    """For a game that names itself."""
    own_staked: Callable[["Scenario"], bool] | None = None
    """For a game that has a stake or not, as its terms have it."""
