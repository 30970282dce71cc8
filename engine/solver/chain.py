"""A rule's chain: its states and moves, worked out once and shared by all loadings and pay tables."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dice import Dice, Floats, checked
from ..inputs import InputError, quoted
from ..rule import Ending, Priced, Roll, Rule
from .plan import Indices, Plan, arrange, in_order, plan
from .walk import NeedsFacesError, Total, Walk, walk


class Chain(NamedTuple):
    """Nodes are numbered states first, from the start at 0, and then endings."""

    states: tuple[Hashable, ...]
    endings: tuple[Ending, ...]
    next_state: Indices
    """(states, rolls): the next node. The rolls are the totals, unless the rule needs the faces."""
    step_rewards: dict[tuple[int, int], Fraction]
    """The cash of each (state, roll) that pays without ending the game."""
    plan: Plan
    needs_faces: bool
    cells: Floats
    """(rolls, cells): 1 where a cell of the dice makes that roll."""

    def roll_chances(self, dice: Dice) -> Floats:
        return self.cells @ dice.chances

    def roll_weights(self, dice: Dice) -> NDArray[np.object_]:
        """The same as exact integers."""
        weights = np.zeros(len(self.cells), dtype=object)
        np.add.at(weights, self.cells.argmax(axis=0), np.array(dice.weights, dtype=object))
        return weights

    def cash(self) -> NDArray[np.object_]:
        """(states, rolls): the exact cash of every move."""
        by_node = [Fraction(0)] * len(self.states) + [ending.cash for ending in self.endings]
        table = np.array(by_node, dtype=object)[self.next_state]
        for move, cash in self.step_rewards.items():
            table[move] = cash
        return table


def build_chain(rule: Rule, dice: Dice) -> Chain:
    """The chain of a rule for dice with these faces. Dice that the rule cannot use are refused."""
    checked(dice)
    if isinstance(rule, Priced):
        chain = build_chain(rule.game, dice)
        chain = chain._replace(endings=tuple([rule.endings.get(ending.name, ending) for ending in chain.endings]))
    else:
        _check_rule(rule)
        chain = _build_for(rule, dice.faces, () if dice.faces else dice.cell_totals)
    dice.require_totals(getattr(rule, "totals", None))
    return chain


def _check_rule(rule: Rule) -> None:
    if isinstance(rule, type) or not (hasattr(rule, "start") and hasattr(rule, "step")):
        raise InputError(f"A rule needs a start and a step, as bet('pass') and Duel() have; {quoted(rule)} is not one.")
    try:
        hash((rule, rule.start))
    except TypeError:
        raise InputError("A rule and its states must be hashable: use @dataclass(frozen=True) and tuples.") from None


@lru_cache(maxsize=128)
def _build_for(rule: Rule, faces: tuple[tuple[int, ...], tuple[int, ...]] | None, totals: tuple[int, ...]) -> Chain:
    pairs = [Roll(a, b) for a in faces[0] for b in faces[1]] if faces else []
    totals = totals or tuple(roll.total for roll in pairs)
    try:
        distinct = sorted(set(totals))
        return laid_out(walk(rule, [Total(total) for total in distinct]), np.equal.outer(distinct, totals), False)
    except NeedsFacesError:
        if not pairs:
            raise InputError("This bet needs the faces of each throw, but only the totals are known.") from None
    rolls = sorted(set(pairs))
    return laid_out(walk(rule, rolls), np.array([[roll == pair for pair in pairs] for roll in rolls]), True)


forget_chains = _build_for.cache_clear


def laid_out(found: Walk, cells: NDArray[np.bool_], needs_faces: bool) -> Chain:
    stages = arrange(found.next_state, len(found.endings))
    order = [node for stage in stages for node in in_order(stage)]
    states, endings = order[: len(found.states)], order[len(found.states) :]
    position = np.empty(len(order), dtype=np.intp)
    position[order] = np.arange(len(order))  # the walk's ~n for an ending indexes from the back
    next_state = position[np.array(found.next_state)[states]]
    step_rewards = {(int(position[state]), roll): cash for (state, roll), cash in found.step_rewards.items()}
    return Chain(
        tuple(found.states[state] for state in states),
        tuple(found.endings[~ending] for ending in endings),
        next_state,
        step_rewards,
        plan(next_state, [(len(stage[0]), len(stage)) for stage in stages], step_rewards),
        needs_faces,
        cells.astype(float),
    )
