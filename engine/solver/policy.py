"""The best strategy, by Howard's policy iteration, with Veinott's further test for games that need not end.

Options are compared first by their long-run gain a move, then by their value, and last by how soon that value comes.
The last test is what finds that stalling for ever beats a sure loss, and that putting off a win for ever loses it.
"""

from typing import NamedTuple

import numpy as np

from ..progress import checkpoint
from .chain import Choices
from .instance import NOISE, Instance
from .lists import Mask
from .sums import Indices, Numbers, along


class Best(NamedTuple):
    instance: Instance
    close_call: bool
    """Two options of a choice that can come round again are within rounding error, which repetition could magnify."""


def best_policy(instance: Instance) -> Best:
    """Improve the instance's policy until no option is better. Ties then go to the first."""
    choices, tried = instance.structure.choices, set()
    while True:
        checkpoint()
        tied = soonest = _best_options(instance)
        settled = _taken(tied, instance.policy).all()
        recurring = settled and _recurring_ties(instance, tied)
        if recurring:
            worth = instance.worth
            delay = -instance.deviation(worth.value), instance.system.backward(worth.turnover)
            soonest = _narrowed(instance, tied, *(numbers[_targets(instance)] for numbers in delay))
        kept = _taken(soonest, instance.policy)
        if kept.all() or (mark := hash(instance.policy.tobytes())) in tried:  # rounding can make it go round
            break
        tried.add(mark)
        instance = instance.under(np.where(kept, instance.policy, _first(choices, soonest)))
    first = instance.under(_first(choices, tied))
    return Best(_without_stalls(first, instance, _first(choices, soonest)) if recurring else first, bool(recurring))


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
    return _narrowed(instance, best, option_values(instance, value, cash), option_values(instance, turnover, abs(cash)))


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
