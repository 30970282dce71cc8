"""How widely one game's result scatters."""

import math

import numpy as np

from ..dice import Dice
from ..rule import Rule
from .chain import build_chain
from .solve import solve
from .visits import expected_visits, from_start


def variance(rule: Rule, dice: Dice) -> float:
    """The variance of the net gain of one game; infinite if cash can change hands for ever."""
    chain = build_chain(rule, dice)
    plan, states = chain.plan, len(chain.states)
    events = plan.events @ chain.roll_chances(dice)
    visits, never, recurrent_visits = from_start(plan, events)
    last = np.array([float(ending.cash) for ending in chain.endings])
    if not plan.payments:
        # Half the mean squared gap between two independent games: no large terms to cancel.
        cash, where = np.unique(np.append(last, 0), return_inverse=True)
        chances = np.bincount(where, np.append(visits[states:], never))
        return float(chances @ np.subtract.outer(cash, cash) ** 2 @ chances / 2)

    sources, targets, paying, amounts = (np.array(column) for column in zip(*plan.payments, strict=True))
    amounts, rates = amounts.astype(float), events[paying]
    if recurrent_visits is not None and (recurrent_visits[sources] * rates).any():
        return math.inf
    # Cash already won flows through the chain as probability does; each payment c adds c² + 2c × (cash so far).
    carried = expected_visits(plan, events, np.bincount(targets, visits[sources] * rates * amounts, len(visits))).visits
    square = (rates * amounts * (amounts * visits[sources] + 2 * carried[sources])).sum()
    square += (last * (last * visits[states:] + 2 * carried[states:])).sum()
    return max(0.0, float(square) - solve(rule, dice).value ** 2)
