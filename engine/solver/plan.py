"""Ordering a rule's states into stages, each of which numpy can solve in one go.

A *node* is a state or an ending. An *event* is a set of rolls. Every probability the solver needs is the
chance of an event, which is a sum, so nothing is ever subtracted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from ..dice import Floats
from ..inputs import InputError

Indices = NDArray[np.intp]
Group = list[int]
"""States that can all reach one another; most groups are a single state."""

MAX_CYCLE = 1_000


class Stage(NamedTuple):
    """Consecutive nodes that depend only on earlier stages and, in a cycle, on their own group."""

    nodes: slice
    sources: Indices
    """(most arrivals, nodes): where each arrival comes from, padded with impossible ones."""
    arrivals: Indices
    """The event of each arrival."""
    within: Indices | None
    """(size, size, groups): the event that leads from one member of a cycle to another."""


class Payment(NamedTuple):
    """Cash that changes hands while the game goes on."""

    source: int
    target: int
    event: int
    cash: Fraction


class Plan(NamedTuple):
    events: Floats
    """(events, rolls): 1 where the roll belongs to the event."""
    exits: Indices
    """For each node, the event that leaves its group; for an ending, any roll."""
    groups: Indices
    """For each node, the first node of its group."""
    stages: tuple[Stage, ...]
    payments: tuple[Payment, ...]


def _levels(groups: list[Group], next_state: list[list[int]]) -> Iterator[list[Group]]:
    """Batches of groups, each entered only from earlier batches."""
    home = {state: number for number, group in enumerate(groups) for state in group}
    before: dict[int, set[int]] = {number: set() for number in range(len(groups))}
    for state, row in enumerate(next_state):
        for target in set(row):
            if target >= 0 and home[target] != home[state]:
                before[home[target]].add(home[state])
    sorter = TopologicalSorter(before)
    sorter.prepare()
    while ready := sorter.get_ready():
        yield [groups[number] for number in ready]
        sorter.done(*ready)


def _strong_components(next_state: list[list[int]]) -> list[Group]:
    table = np.array(next_state)
    sources, rolls = np.nonzero(table >= 0)
    graph = scipy.sparse.csr_array((np.ones(len(sources)), (sources, table[sources, rolls])), shape=(len(table),) * 2)
    groups = defaultdict(list)
    for state, label in enumerate(scipy.sparse.csgraph.connected_components(graph, connection="strong")[1]):
        groups[label].append(state)
    if max(map(len, groups.values())) > MAX_CYCLE:
        raise InputError(f"This rule has a cycle of more than {MAX_CYCLE:,} states, which is the limit.")
    return list(groups.values())


def arrange(next_state: list[list[int]], endings: int) -> list[list[Group]]:
    """The stages of a walk, as groups of equal size. The start comes first and the endings last."""
    try:
        levels = list(_levels([[state] for state in range(len(next_state))], next_state))
    except CycleError:
        levels = list(_levels(_strong_components(next_state), next_state))
    levels.append([[~ending] for ending in range(endings)])

    arrivals: dict[int, int] = defaultdict(int)
    for state, row in enumerate(next_state):
        for target in set(row) - {state}:
            arrivals[target] += 1
    stages: list[list[Group]] = []
    for level in levels:
        alike = defaultdict(list)  # like numbers of arrivals, so that padding at most doubles the work
        for group in level:
            alike[len(group), max(arrivals[node] for node in group).bit_length()].append(group)
        stages += alike.values()
    return stages


def in_order(stage: list[Group]) -> Iterable[int]:
    """A stage's nodes as they are laid out: the first member of each group, then the second, and so on."""
    return (node for members in zip(*stage, strict=True) for node in members)


def plan(next_state: Indices, shapes: list[tuple[int, int]], step_rewards: dict[tuple[int, int], Fraction]) -> Plan:
    """The plan for nodes already numbered in stage order; `shapes` has each stage's (group size, groups)."""
    rolls = next_state.shape[1]
    numbers = {0: 0}  # events as bit masks of rolls; event 0 is the impossible one

    def event(mask: int) -> int:
        return numbers.setdefault(mask, len(numbers))

    starts = np.cumsum([0] + [size * count for size, count in shapes]).tolist()
    groups = [
        start + at % count for start, (size, count) in zip(starts, shapes, strict=False) for at in range(size * count)
    ]
    moves = [_masks(enumerate(row)) for row in next_state.tolist()]
    exits = [event((1 << rolls) - 1)] * len(groups)
    incoming: list[list[tuple[int, int]]] = [[] for _ in groups]
    for state, masks in enumerate(moves):
        leaving = 0
        for target, mask in masks.items():
            if groups[target] != groups[state]:
                incoming[target].append((state, event(mask)))
                leaving |= mask
        exits[state] = event(leaving)

    stages = []
    for start, (size, count) in zip(starts, shapes, strict=False):
        nodes = slice(start, start + size * count)
        most = max(1, *map(len, incoming[nodes]))
        padded = np.array([edges + [(0, 0)] * (most - len(edges)) for edges in incoming[nodes]]).T.copy()
        within = None
        if size > 1:
            within = np.zeros((size, size, count), dtype=np.intp)
            for state in range(nodes.start, nodes.stop):
                for target, mask in moves[state].items():
                    if groups[target] == groups[state]:
                        within[(state - start) // count, (target - start) // count, groups[state] - start] = event(mask)
        stages.append(Stage(nodes, padded[0], padded[1], within))

    paid: dict[tuple[int, int, Fraction], int] = defaultdict(int)
    for (state, roll), cash in step_rewards.items():
        paid[state, int(next_state[state, roll]), cash] |= 1 << roll
    payments = tuple(Payment(source, target, event(mask), cash) for (source, target, cash), mask in paid.items())

    packed = b"".join(mask.to_bytes(rolls // 8 + 1, "little") for mask in numbers)
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(len(numbers), -1), axis=1, bitorder="little")
    return Plan(bits[:, :rolls].astype(float), np.array(exits), np.array(groups), tuple(stages), payments)


def _masks(targets: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each target, the rolls that lead to it."""
    masks: dict[int, int] = {}
    for roll, target in targets:
        masks[target] = masks.get(target, 0) | 1 << roll
    return masks
