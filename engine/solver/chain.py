"""A rule's chain: its states and moves, built once and shared by all loadings and pay tables."""

import itertools
import operator
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..progress import checkpoint
from ..rule import Ending, Priced, Result, Throw
from .plan import Edges, Plan
from .sums import Indices, Numbers
from .throws import Loading, Outcomes
from .walk import Walk

LONGEST_IDLE = 8  # moves


class Choices(NamedTuple):
    """The states that take no roll. A move that is no choice counts as a choice of one option."""

    states: Indices
    labels: list[tuple[Any, ...]]
    """For each of those states, its options as the rule gave them."""
    first: Indices
    """For each of those states, the number of its first option."""
    owner: Indices
    """For each option, which of those states has it."""
    moves: slice
    """The options are the last moves of the chain, and have the last columns before the 0."""
    recurrent: NDArray[np.bool_]
    """For each of those states, whether play can come back to it."""


@dataclass(frozen=True, eq=False)
class Structure:
    """What no pay table changes. Only the solver looks at it."""

    plan: Plan
    throws: list[Outcomes]
    throw_of: Indices
    """For each state, its place among the throws, or −1."""
    first_move: Indices
    """For each state. Its other moves follow, a column each."""
    reward: Indices
    """For each move, the place of its cash among the amounts paid on the way; 0 if it pays none."""
    choices: Choices
    last_policy: list[Indices] = field(default_factory=list)
    """Where policy iteration starts next time. That changes how long it takes, and nothing else."""

    @cached_property
    def paying(self) -> tuple[Edges, Indices]:
        """The moves that pay on the way, and their rewards."""
        return self.plan.moves.only(self.reward > 0), self.reward[self.reward > 0]

    @cached_property
    def rolling(self) -> Indices | slice:
        """The states that take a roll."""
        return np.flatnonzero(self.throw_of >= 0) if len(self.choices.states) else slice(self.plan.states)

    @cached_property
    def idle(self) -> NDArray[np.bool_]:
        """For each option, whether it soon and surely comes back to its own choice, with nothing paid: a bet of 0."""
        (source, target, _), choices = self.plan.moves, self.choices
        choosing = choices.states[np.bincount(choices.owner) > 1]
        next_choice = np.full(self.plan.nodes, -1)
        for _ in range(LONGEST_IDLE):
            next_choice[choosing] = choosing
            leads = np.where(self.reward > 0, -1, next_choice[target])
            next_choice[: self.plan.states] = leads[self.first_move]
            next_choice[source[leads != next_choice[source]]] = -1
        return np.asarray(leads == source)[choices.moves]

    def chances(self, loading: Loading) -> list[Numbers]:
        return [throw.chances(loading) for throw in self.throws]


@dataclass(eq=False)
class Chain:
    """Nodes are numbered states first, from the start at 0, and then endings."""

    states: tuple[Hashable, ...]
    endings: tuple[Ending, ...]
    amounts: tuple[Fraction, ...]
    """0, and then each amount that is paid while the game goes on."""
    structure: Structure

    @property
    def needs_faces(self) -> bool:
        return any(throw.needs_faces for throw in self.structure.throws)

    @property
    def pays_on_the_way(self) -> bool:
        return len(self.amounts) > 1

    @property
    def has_choices(self) -> bool:
        return len(self.structure.choices.owner) > len(self.structure.choices.states)

    @property
    def linear(self) -> bool:
        """Whether no die is thrown twice in one roll."""
        return all(len(set(throw.places)) == len(throw.places) for throw in self.structure.throws)

    @property
    def size(self) -> int:
        """The number of moves."""
        return len(self.structure.reward)

    @property
    def cost(self) -> int:
        """About how many multiplications one more loading takes."""
        throws = sum(throw.size for throw in self.structure.throws)
        return self.structure.plan.work * (12 if self.has_choices else 1) + throws

    @property
    def cash(self) -> tuple[Fraction, ...]:
        """The amounts, and then the cash of each ending."""
        return (*self.amounts, *[ending.cash for ending in self.endings])

    @cached_property
    def alike(self) -> dict[tuple[Hashable, Result], list[int]]:
        """The endings that differ only in their cash, by name and result."""
        alike: dict[tuple[Hashable, Result], list[int]] = {}
        for number, (name, _, result) in enumerate(self.endings):
            alike.setdefault((name, result), []).append(number)
        return alike

    def __post_init__(self) -> None:
        self.float_cash = np.array([operator.truediv(*cash.as_integer_ratio()) for cash in self.cash])
        self._last_priced: tuple[Priced, Chain] | None = None

    def priced(self, table: Priced) -> "Chain":
        last = self._last_priced
        if last is None or last[0] is not table:
            last = self._last_priced = table, self._priced(table)
        return last[1]

    def _priced(self, table: Priced) -> "Chain":
        endings, amounts = tuple([table.endings.get(ending.name, ending) for ending in self.endings]), self.amounts
        if table.scale != 1:
            endings = tuple([ending._replace(cash=table.scaled(ending.cash)) for ending in endings])
            amounts = tuple(map(table.scaled, amounts))
        return Chain(self.states, endings, amounts, self.structure)


def laid_out(found: Walk, throws: dict[Throw, Outcomes]) -> Chain:
    """The chain of a walk: the moves of each kind of throw, and then the options."""
    count, waits = len(found.states), found.waits
    kinds: dict[Throw, int] = {}
    throw_of = np.array([kinds.setdefault(wait, len(kinds)) if type(wait) is Throw else -1 for wait in waits])
    amounts, paid = _rewards(found)
    parts, columns = [], 0
    for throw, kind in kinds.items():
        parts.append(_thrown(found, np.flatnonzero(throw_of == kind), paid, throws[throw], columns))
        columns += throws[throw].width + 1
    choosing = np.flatnonzero(throw_of < 0)
    if len(choosing):
        parts.append(_chosen(found, choosing, paid, columns))
        columns += parts[-1].shape[1] + 1
    source, target, column, reward = np.concatenate(parts, axis=1)
    checkpoint()

    plan = Plan(
        Edges(source, np.where(target < 0, count + ~target, target), column), count, len(found.endings), columns
    )
    checkpoint()
    first_move = np.unique(plan.moves.source, return_index=True)[1]
    labels = [getattr(waits[state], "options", (None,)) for state in choosing.tolist()]
    choices = _choices(plan, labels, len(source) - sum(map(len, labels)))
    states, endings = plan.order[:count], plan.order[count:] - count
    return Chain(
        tuple([found.states[state] for state in states.tolist()]),
        tuple([found.endings[ending] for ending in endings.tolist()]),
        amounts,
        Structure(plan, [throws[throw] for throw in kinds], throw_of[states], first_move, reward, choices),
    )


def _rewards(found: Walk) -> tuple[tuple[Fraction, ...], Indices]:
    """The distinct amounts, and the state, outcome and amount of each move that pays."""
    numbers: dict[Any, int] = {0: 0}
    paid = [(*move, numbers.setdefault(cash, len(numbers))) for move, cash in found.step_rewards.items()]
    return tuple(map(Fraction, numbers)), np.array(paid, dtype=np.intp).reshape(-1, 3).T


def _thrown(found: Walk, states: Indices, paid: Indices, outcomes: Outcomes, offset: int) -> Indices:
    """The source, target, column and reward of each move. Outcomes that always move alike become one column."""
    rows = map(found.next_state.__getitem__, states.tolist())
    targets = np.fromiter(itertools.chain.from_iterable(rows), np.intp).reshape(len(states), -1)
    rewards, (source, outcome, amount) = np.zeros_like(targets), paid[:, np.isin(paid[0], states)]
    rewards[np.searchsorted(states, source), outcome] = amount
    checkpoint()
    alike: dict[bytes, int] = {}
    columns = np.array([alike.setdefault(moves.tobytes(), len(alike)) for moves in np.r_[targets, rewards].T])
    outcomes.group(columns)
    kept = np.unique(columns, return_index=True)[1]
    moves = np.broadcast_arrays(states[:, None], targets[:, kept], offset + np.arange(len(kept)), rewards[:, kept])
    return np.array(moves).reshape(4, -1)


def _chosen(found: Walk, states: Indices, paid: Indices, offset: int) -> Indices:
    """The same for options, each of which has a column of its own."""
    rows = [found.next_state[state] for state in states.tolist()]
    sources = np.repeat(states, [len(row) for row in rows])
    rewards, (source, option, amount) = np.zeros_like(sources), paid[:, np.isin(paid[0], states)]
    rewards[np.searchsorted(sources, source) + option] = amount
    return np.array([sources, [target for row in rows for target in row], offset + np.arange(len(sources)), rewards])


def _choices(plan: Plan, labels: list[tuple[Any, ...]], first_move: int) -> Choices:
    source, target, _ = plan.moves.only(slice(first_move, None))
    owner = np.repeat(np.arange(len(labels)), np.array([len(options) for options in labels], dtype=np.intp))
    first = np.searchsorted(owner, np.arange(len(labels)))
    returns = np.bincount(owner, plan.component[source] == plan.component[target], len(labels)) > 0
    return Choices(source[first], labels, first, owner, slice(first_move, None), returns)
