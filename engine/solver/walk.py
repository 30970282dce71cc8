"""Finding every state that a rule can reach."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

from ..inputs import InputError, as_fraction, quoted
from ..rule import End, Ending, Rule

MAX_STATES = 100_000
MAX_MOVES = 5_000_000


class NeedsFacesError(Exception):
    """A rule looked at the faces of a roll that has only a total."""


class Total:
    """A roll with its faces hidden. A rule that never asks for them is charted on totals alone."""

    __slots__ = ("total",)

    def __init__(self, total: int) -> None:
        self.total = total

    def _refuse(self, *_: object) -> NoReturn:
        raise NeedsFacesError

    first = second = property(_refuse)
    __iter__ = __getitem__ = __eq__ = __hash__ = __contains__ = _refuse


class Walk(NamedTuple):
    states: list[Hashable]
    endings: list[Ending]
    next_state: list[list[int]]
    """For each state and roll, the next state's number, or ~n for ending n."""
    step_rewards: dict[tuple[int, int], Fraction]
    """The cash of each (state, roll) that pays without ending the game."""


def too_many_states(limit: int = MAX_STATES) -> InputError:
    return InputError(f"This rule has more than {limit:,} states, which is the limit. Make it remember less.")


def walk(rule: Rule, rolls: Sequence[Any]) -> Walk:
    """Depth first, so that a rule with endless states hits the limit after one step a state."""
    limit = min(MAX_STATES, MAX_MOVES // len(rolls))
    numbers: dict[Hashable, int] = {rule.start: 0}
    ends: dict[tuple[End, object], int] = {}
    next_state: list[list[int]] = [[]]
    step_rewards: dict[tuple[int, int], Fraction] = {}
    stack: list[tuple[Hashable, int, Iterator[Any]]] = [(rule.start, 0, iter(rolls))]
    while stack:
        state, number, remaining = stack[-1]
        row = next_state[number]
        for roll in remaining:
            move = rule.step(state, roll)
            try:
                cash, after = move
                if isinstance(after, End):
                    row.append(~ends.setdefault((after, cash), len(ends)))
                    continue
                target = numbers.setdefault(after, len(numbers))
            except (TypeError, ValueError):
                raise InputError(f"A step must return (cash, hashable state or End), not {quoted(move)}.") from None
            if cash != 0:
                step_rewards[number, len(row)] = as_fraction(cash, "A rule's cash")
            row.append(target)
            if target == len(next_state):
                if target + len(ends) >= limit:
                    raise too_many_states(limit)
                next_state.append([])
                stack.append((after, target, iter(rolls)))
                break
        else:
            stack.pop()
    endings = [Ending.of(end, as_fraction(cash, "A rule's cash")) for end, cash in ends]
    return Walk(list(numbers), endings, next_state, step_rewards)
