"""Solving in exact fractions."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from ..dice import Dice
from ..inputs import InputError
from .chain import Chain
from .odds import Odds, mapped, read_odds
from .plan import Plan
from .visits import Numbers, from_start

MAX_WORK = 4 * 10**9  # moves × bits: some seconds, and some hundreds of megabytes


def event_weights(chain: Chain, dice: Dice) -> Numbers:
    """The exact integer weight of each event."""
    weights = chain.roll_weights(dice)
    narrow = np.int64 if sum(dice.weights) < 2**63 else object
    return (chain.plan.events.astype(np.int64).astype(narrow) @ weights.astype(narrow)).astype(object)


def solve_exactly(chain: Chain, dice: Dice) -> Odds[Any]:
    plan, events, whole = chain.plan, event_weights(chain, dice), sum(dice.weights)
    if any(stage.within is not None for stage in plan.stages):
        _check_work(plan, len(chain.states) * whole.bit_length())
        events = events * Fraction(1)
        return mapped(read_odds(chain, events, from_start(plan, events, Fraction(1)), whole, Fraction)[0], _over(1))

    # Without cycles, a path divides by one exit a stage at most. Pouring in a multiple of them all keeps
    # every number whole, and spares the greatest common divisor that a Fraction takes at each step.
    exits = [set(events[plan.exits[stage.nodes]]) - {0} for stage in plan.stages]
    _check_work(plan, sum(weight.bit_length() for stage in exits for weight in stage))
    scale = math.prod(math.lcm(*stage) for stage in exits)
    flow = from_start(plan, events, scale, np.floor_divide)
    return mapped(read_odds(chain, events, flow, whole, Fraction)[0], _over(scale))


def _over(scale: int) -> Any:
    return lambda number: number if isinstance(number, float) else Fraction(number) / scale


def _check_work(plan: Plan, bits: int) -> None:
    moves = sum(stage.sources.size for stage in plan.stages)
    eliminations = sum(len(stage.within) * stage.within.size for stage in plan.stages if stage.within is not None)
    if (moves + eliminations) * bits > MAX_WORK:
        raise InputError(
            f"The exact fraction could run to {round(bits * math.log10(2), -2):,.0f} digits, too many for a bet "
            "this large. Use smaller whole weights, or the decimal answer, which is good to 12 digits."
        )
