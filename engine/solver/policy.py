"""The best strategy, by Howard's policy iteration, with Veinott's further test for games that need not end.

Options are compared first by their long-run gain a move, then by their value, and last by how soon that value comes.
The last test is what finds that stalling for ever beats a sure loss, and that putting off a win for ever loses it.
"""

from typing import Any, NamedTuple

import numpy as np

from ..progress import checkpoint
from .chain import Choices
from .instance import NOISE, Instance
from .lists import Mask
from .sums import Indices, Numbers, along

LONG = 1e6  # moves; fewer cannot add rounding errors up to much


class Best(NamedTuple):
    instance: Instance
    close_calls: Mask | None = None
    """The best options, if some choice that can come round again has two that are within rounding error."""

    def in_doubt(self) -> Any:
        """For each loading, whether a gain too small to see in one move could be repeated until it matters.

        It could only if the tied options can keep play going for long, so find the strategy among them that does.
        """
        instance, tied = self
        if tied is None:
            return np.False_
        choices, open_ = instance.structure.choices, ~_at_the_top(instance)
        moves, tied = np.where(open_, 1.0, 0.0), tied & ~along(instance.structure.idle, tied)
        while True:
            checkpoint()
            system = instance.system
            lengths = system.backward(moves)
            doubt = ~(lengths.max(axis=0) < LONG)
            if system.shut is not None:
                doubt = doubt | (system.shut & (lengths > 0)).any(axis=0)
            longest = _narrowed(instance, tied, lengths[_targets(instance)], LONG + lengths[_targets(instance)])
            kept = _taken(longest, instance.policy) | ~open_[choices.states] | doubt  # to idle is to be in a trap
            if kept.all():
                return doubt
            instance = instance.under(np.where(kept, instance.policy, _first(choices, longest)))


def _at_the_top(instance: Instance) -> Mask:
    """The nodes from which no strategy could do better than this one, by more than rounding error."""
    value, amounts = instance.worth.mean(), instance.cash[: len(instance.chain.amounts)]
    top = np.inf if amounts.max() > 0 else instance.cash.max() * (1 - 100 * NOISE[float])
    return value >= top


def best_policy(instance: Instance) -> Best:
    """Improve the instance's policy until no option is better. Ties then go to the first."""
    choices, tried = instance.structure.choices, set()
    while True:
        checkpoint()
        tied = soonest = _best_options(instance)
        settled = (kept := _taken(tied, instance.policy)).all()
        recurring = settled and _recurring_ties(instance, tied)
        if recurring:
            worth = instance.worth
            delay = -instance.deviation(worth.value), instance.system.backward(worth.turnover)
            soonest = _narrowed(instance, tied, *(numbers[_targets(instance)] for numbers in delay))
            kept = _taken(soonest, instance.policy)
        done = kept.all() if recurring else settled
        if done or (mark := hash(instance.policy.tobytes())) in tried:  # rounding can make it go round
            break
        tried.add(mark)
        instance = instance.under(np.where(kept, instance.policy, _first(choices, soonest)))
    if settled and np.count_nonzero(tied) == instance.policy.size:
        return Best(instance)
    first = instance.under(_first(choices, tied))
    return Best(_without_stalls(first, instance, _first(choices, soonest)), tied) if recurring else Best(first)


def option_values(instance: Instance, values: Numbers, cash: Numbers) -> Numbers:
    """For each option, its own cash and the value of where it leads."""
    onward = values[_targets(instance)]
    if not instance.chain.pays_on_the_way:
        return onward
    return onward + along(cash[instance.structure.reward[instance.structure.choices.moves]], values)


def _targets(instance: Instance) -> Indices:
    return instance.structure.plan.moves.target[instance.structure.choices.moves]


def _best_options(instance: Instance) -> Mask:
    (value, turnover, rising, falling), cash, best = instance.worth, instance.cash, None
    if rising is not None and falling is not None:
        best = _narrowed(instance, best, (rising - falling)[_targets(instance)], (rising + falling)[_targets(instance)])
    scores = option_values(instance, value, cash)
    scale = scores if turnover is value else option_values(instance, turnover, abs(cash))
    return _narrowed(instance, best, scores, scale)


def _narrowed(instance: Instance, among: Mask | None, scores: Numbers, scale: Numbers) -> Mask:
    """The options that no other beats by more than rounding error."""
    choices, error = instance.structure.choices, scale * (4 * NOISE[instance.number])
    least = scores - error if among is None else np.where(among, scores - error, -np.inf)
    beaten = scores + error < np.maximum.reduceat(least, choices.first)[choices.owner]
    return ~beaten if among is None else among & ~beaten


def _taken(options: Mask, policy: Indices) -> Mask:
    return options[policy] if policy.ndim == 1 else np.take_along_axis(options, policy, axis=0)


def _first(choices: Choices, options: Mask) -> Indices:
    numbers = along(np.arange(len(options)), options)
    return np.minimum.reduceat(np.where(options, numbers, len(options)), choices.first)


def _recurring_ties(instance: Instance, tied: Mask) -> bool:
    choices = instance.structure.choices
    if not choices.recurrent.any():
        return False
    targets = _targets(instance)
    elsewhere = along(targets, tied) != targets[instance.policy][choices.owner]
    return bool((tied & elsewhere)[choices.recurrent[choices.owner]].any())


def _without_stalls(first: Instance, best: Instance, safe: Indices) -> Instance:
    """The first of tied options may go round for ever and so lose the value. There, take the safe ones."""
    states = first.structure.choices.states
    floor = best.worth.value - best.worth.turnover * (100 * NOISE[best.number])
    while first is not best and first.system.shut is not None:
        stalls = first.system.trapped(first.system.shut & (first.worth.value < floor))
        mended = first.under(np.where(stalls[states], safe, first.policy))
        if mended is first:
            break
        first = mended
    return first
