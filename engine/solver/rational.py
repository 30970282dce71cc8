"""Exact visits, in whole numbers as far as possible.

A Fraction takes a greatest common divisor at every step. But the visits have a common denominator that is known
beforehand, so starting with that much mass keeps them whole.
"""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..inputs import InputError
from .instance import Instance
from .plan import Cycles, Level
from .sums import Numbers
from .system import TINY, System

MAX_WORK = 5 * 10**9  # multiplications × bits: some seconds, and some hundreds of megabytes
MAX_FRACTIONS = 5 * 10**6  # multiplications in cycles


class Scaled(NamedTuple):
    """The mean visits to a state are `visits × whole / scale`, and the chance of an ending `visits / scale`."""

    visits: Numbers
    system: System
    whole: int = 1
    scale: int = 1

    @property
    def never(self) -> Any:
        """The mass that falls into a trap."""
        shut = self.system.shut
        return self.visits[0] * 0 if shut is None else np.where(shut, self.visits, 0).sum(axis=0)

    @property
    def may_miss_a_trap(self) -> bool:
        """Whether the way to a trap may have underflowed, which would make an infinite mean look finite."""
        return self.system.shut is not None and bool(((self.visits > 0) & (self.visits < TINY)).any())


def scaled_visits(instance: Instance, start: int) -> Scaled:
    if instance.number is not Fraction:
        return Scaled(instance.visits(start), instance.system)
    check_work(instance)
    plan, (weights, whole) = instance.structure.plan, _whole_weights(instance)
    system = System(plan, weights * Fraction(1), Fraction(1)) if plan.cycles else System(plan, weights, 1)
    mass = system.zeros()
    mass[start] = scale = math.prod(_denominator(stage, system.pivots) for stage in plan.stages)
    return Scaled(system.forward(mass, np.true_divide if plan.cycles else np.floor_divide), system, whole, scale)


def _whole_weights(instance: Instance) -> tuple[Numbers, int]:
    weights: list[Any] = instance.weights.tolist()
    whole = math.lcm(*(weight.denominator for weight in weights))
    return np.array([it.numerator * (whole // it.denominator) for it in weights], dtype=object), whole


def _denominator(stage: Level | Cycles, pivots: Numbers) -> int:
    """A path divides by one pivot of a level at most, or by the determinant of one cycle."""
    if isinstance(stage, Level):
        return math.lcm(*map(int, set(pivots[stage.nodes])))
    if stage.components > 1:
        return 1
    own = np.append(pivots[stage.nodes], 1)
    return int(math.prod(pivot for batch in stage.fronts.batches for pivot in own[batch.pivots].flat).numerator)


def check_work(instance: Instance) -> None:
    """Refuse at once what would take too long."""
    plan, (weights, whole) = instance.structure.plan, _whole_weights(instance)
    if plan.cycles:
        bits, work = plan.states * math.log2(whole), plan.work
    elif 2 * plan.work * plan.nodes * whole.bit_length() <= MAX_WORK:  # more than the count below can come to
        return
    else:
        exits = plan.exits(weights)
        bits = sum(weight.bit_length() for stage in plan.stages for weight in set(exits[stage.nodes]))
        work = sum(stage.sources.size for stage in plan.stages if isinstance(stage, Level))
    if work * bits > MAX_WORK or (plan.cycles and work > MAX_FRACTIONS):
        raise InputError(
            f"The exact fraction could run to {round(bits * math.log10(2), -2):,.0f} digits, too many for a bet "
            "this large. Use smaller whole weights, or the decimal answer, which is good to 12 digits."
        )
