"""A chain as the plain Markov chain that is played: one move a roll, with every choice made."""

from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..inputs import InputError
from ..rule import Ending, Rule
from .building import build_chain
from .instance import Instance
from .precision import evaluate
from .sums import Indices


class Moves(NamedTuple):
    """Nodes are the states, from the start at 0, and then the endings. The moves are sorted by their source.

    What takes no roll is folded into the roll before it, or at the start into the first. Such states have no moves,
    except that a game which stalls without rolling stays in one of them.
    """

    states: tuple[Hashable, ...]
    endings: tuple[Ending, ...]
    source: Indices
    target: Indices
    chance: Floats
    cash: Indices
    """The place of each move's cash among the `amounts`."""
    amounts: tuple[Fraction, ...]
    instant: bool
    """The game ends before any roll, by its one move."""


def moves(rule: Rule, dice: Dice) -> Moves:
    return evaluate(build_chain(rule, dice), dice, _moves)


def _moves(instance: Instance) -> Moves:
    chain, (source, target, column) = instance.chain, instance.structure.plan.moves
    states = len(chain.states)
    cash = np.where(target < states, instance.structure.reward, len(chain.amounts) + target - states)
    chance = instance.weights.astype(float)[column]
    found = Moves(chain.states, chain.endings, source, target, chance, cash, chain.cash, False)
    if len(instance.policy):
        found = _folded(instance, found)
    return _only(found, np.argsort(found.source, kind="stable"))


def _only(found: Moves, which: Indices) -> Moves:
    return found._replace(**{name: getattr(found, name)[which] for name in ("source", "target", "chance", "cash")})


def _folded(instance: Instance, found: Moves) -> Moves:
    choices = instance.structure.choices
    taken = _only(found, choices.moves.start + instance.policy)
    columns = (taken.source.tolist(), taken.target.tolist(), taken.cash.tolist())
    onward = {state: (target, found.amounts[cash]) for state, target, cash in zip(*columns, strict=True)}
    reach, paying_stalls = _run_on(onward)
    if paying_stalls and instance.visits(0)[paying_stalls].any():
        raise InputError("Under these dice the game can go on paying for ever without a roll.")

    rolls = _only(found, np.arange(choices.moves.start))
    first, opening = reach.get(0, (0, Fraction(0)))
    rows = list(zip(rolls.source.tolist(), rolls.target.tolist(), rolls.chance, rolls.cash.tolist(), strict=True))
    numbers: dict[Fraction, int] = {}
    known: dict[tuple[int, int, bool], tuple[int, int]] = {}

    def fold(target: int, cash: int, opens: bool) -> tuple[int, int]:
        if (target, cash, opens) not in known:
            end, more = reach.get(target, (target, 0))
            amount = found.amounts[cash] + more + (opening if opens else 0)
            known[target, cash, opens] = end, numbers.setdefault(amount, len(numbers))
        return known[target, cash, opens]

    folded = [(source, *fold(target, cash, False), chance) for source, target, chance, cash in rows]
    folded += [(state, *fold(state, 0, False), 1) for state, (end, _) in reach.items() if end == state]
    if first:
        opened = [(0, *fold(target, cash, True), chance) for source, target, chance, cash in rows if source == first]
        folded += opened or [(0, *fold(first, 0, True), 1)]
    source, target, cash, chance = (np.array(column) for column in zip(*folded, strict=True))
    instant = first >= len(found.states)
    return Moves(found.states, found.endings, source, target, chance.astype(float), cash, tuple(numbers), instant)


def _run_on(onward: dict[int, tuple[int, Fraction]]) -> tuple[dict[int, tuple[int, Fraction]], list[int]]:
    """Where each state that takes no roll comes to rest, with what cash; and the stalls that pay as they go round."""
    reach: dict[int, tuple[int, Fraction]] = {}
    paying = []
    for node in onward:
        path: dict[int, None] = {}
        while node in onward and node not in reach and node not in path:
            path[node] = None
            node = onward[node][0]
        if node in path:
            loop = list(path)[list(path).index(node) :]
            reach |= dict.fromkeys(loop, (node, Fraction(0)))
            paying += [state for state in loop if onward[state][1]]
        for state in reversed(path):
            if state not in reach:
                target, cash = onward[state]
                end, more = reach.get(target, (target, 0))
                reach[state] = end, cash + more if more else cash
    return reach, paying
