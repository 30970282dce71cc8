"""What a game is: a start state and a step function, with no probability in it."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

Cash = int | Fraction
Result = Literal["win", "lose", "push"]


class Roll(NamedTuple):
    """One throw of the two dice."""

    first: int
    second: int

    @property
    def total(self) -> int:
        return self.first + self.second


@dataclass(frozen=True, slots=True)
class End:
    """The game is over. Unless `result` says otherwise, the sign of the last cash tells a win from a loss."""

    name: Hashable
    result: Result | None = None


class Rule(Protocol):
    """A frozen, hashable game. It may also have `totals`, the only totals it has a rule for."""

    def __hash__(self) -> int: ...

    @property
    def start(self) -> Hashable: ...

    def step(self, state: Any, roll: Roll) -> tuple[Cash, Any]:
        """The net cash this roll brings, and the next state or an `End`."""


class Ending(NamedTuple):
    """One way for a game to end, with the cash of its last roll."""

    name: Hashable
    cash: Fraction
    result: Result

    @classmethod
    def of(cls, end: End, cash: Fraction) -> "Ending":
        return cls(end.name, cash, end.result or ("win" if cash > 0 else "lose" if cash < 0 else "push"))


@dataclass(frozen=True)
class Priced:
    """A game with a pay table. Every pay table shares the game's one chain."""

    game: Rule
    pays: tuple[tuple[Hashable, Fraction], ...]
    """The net cash of each named ending; the others keep the game's own."""
    stakes: tuple[tuple[Hashable, Fraction], ...] = ()
    """All that has been wagered by each named ending, where odds make that more than 1."""
    totals: range | None = None

    @cached_property
    def endings(self) -> dict[Hashable, Ending]:
        return {name: Ending.of(End(name), cash) for name, cash in self.pays}

    @property
    def start(self) -> Hashable:
        return self.game.start

    def step(self, state: Any, roll: Roll) -> tuple[Cash, Any]:
        cash, after = self.game.step(state, roll)
        if isinstance(after, End) and after.name in self.endings:
            return self.endings[after.name].cash, End(after.name)
        return cash, after


def unpriced(rule: Rule) -> Rule:
    """The game under any pay table."""
    return unpriced(rule.game) if isinstance(rule, Priced) else rule
