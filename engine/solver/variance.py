"""How widely one game's result scatters, as a sum of squares, so that no large terms cancel."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from .instance import Instance
from .rational import Scaled
from .sums import Numbers, along


def read_variance(instance: Instance, scaled: Scaled) -> tuple[Any, Any]:
    """The variance of the net gain, and the size of the terms whose rounding error it carries."""
    return (_of_moves if instance.chain.pays_on_the_way else _of_endings)(instance, scaled)


def _of_endings(instance: Instance, scaled: Scaled) -> tuple[Any, Any]:
    """Gains are measured from the likeliest, so that a near certainty leaves no rounding error in the mean."""
    chances = scaled.visits[len(instance.chain.states) - 1 :].copy()
    chances[0] = scaled.never
    cash = instance.cash  # it starts with the 0 that a game without an end brings
    if instance.number is Fraction:
        return cash**2 @ chances / scaled.scale - (cash @ chances / scaled.scale) ** 2, 0
    gaps = along(cash, chances) - cash[chances.real.argmax(axis=0)]
    gaps = gaps - (chances * gaps).sum(axis=0)
    return (chances * gaps**2).sum(axis=0), (chances * abs(gaps * along(cash, chances))).sum(axis=0)


def _of_moves(instance: Instance, scaled: Scaled) -> tuple[Any, Any]:
    """Cash so far plus the value from here is a martingale, so the variance is the mean sum of its squared steps."""
    (source, target, column), (visits, system, _, scale) = instance.structure.plan.moves, scaled
    value, turnover = instance.worth.value, instance.worth.turnover
    cash: Numbers = along(instance.cash[instance.structure.reward], value)
    steps, times = cash + value[target] - value[source], visits[source] * system.weights[column]
    variance = (times * steps**2).sum(axis=0) / scale
    rough = 0 if instance.number is Fraction else (times * abs(steps) * turnover[source]).sum(axis=0)
    if system.shut is not None:
        variance = np.where((system.shut & (visits != 0) & (turnover != 0)).any(axis=0), math.inf, variance)[()]
    return variance, rough
