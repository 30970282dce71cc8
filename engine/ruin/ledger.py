"""A rule's moves in whole steps of money, so that a bankroll never drifts."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..inputs import InputError
from ..rule import Rule
from ..solver import Chain, Indices, build_chain, expected_visits, moves

FAR = 2**61  # more steps than any night can move
MAX_STEP = 10**13


class Ledger(NamedTuple):
    """Money is counted in steps from the starting bankroll. An ending leads back to the start."""

    start: Fraction
    step: Fraction
    next_state: Indices
    """(states, rolls)"""
    gains: Indices
    """(states, rolls)"""
    chances: Floats
    """(rolls,)"""
    floors: Indices
    """For each state, the least money that covers its bets."""
    goal: int
    rolls_a_move: float = 1

    def money(self, steps: int) -> int | Fraction:
        amount = self.start + steps * self.step
        return amount.numerator if amount.denominator == 1 else amount

    def amounts(self, steps: Indices) -> Floats:
        return float(self.start) + steps * float(self.step)


def at_risk(rule: Rule, chain: Chain) -> list[Fraction]:
    """The units needed in each state: the rule's own `at_risk`, or else the most that any one roll can cost."""
    if hasattr(rule, "at_risk"):
        return [Fraction(rule.at_risk(state)) for state in chain.states]
    losses = [-cash for cash in chain.cash]
    return [max([Fraction(0), *losses])] * len(chain.states)


def ledger(rule: Rule, dice: Dice, start: Fraction, stake: Fraction, goal: Fraction | None, by_bet: bool) -> Ledger:
    """One move a roll; or, with `by_bet`, one move a bet where no cash changes hands before it ends."""
    chain = build_chain(rule, dice)
    states, needs = len(chain.states), at_risk(rule, chain)
    if start < stake * needs[0]:
        raise InputError(f"A bankroll of {float(start):,.10g} cannot cover bets of {float(stake * needs[0]):,.10g}.")
    amounts = chain.cash
    unit = Fraction(math.gcd(*(a.numerator for a in amounts)) or 1, math.lcm(*(a.denominator for a in amounts)))
    if any(abs(amount) > MAX_STEP * unit for amount in amounts):
        raise InputError("These pays are too finely divided to count a bankroll exactly. Use simpler ones.")
    step = stake * unit

    def steps_to(money: Fraction) -> int:
        return max(-FAR, min(FAR, math.ceil((money - start) / step)))

    target = FAR if goal is None else steps_to(goal)
    floor_for = {need: steps_to(stake * need) for need in set(needs)}
    floors = np.array([floor_for[need] for need in needs])
    found = moves(rule, dice)
    targets, chances = found.target.reshape(states, -1), found.chance.reshape(states, -1)[0]
    last = np.array([0] * states + [int(ending.cash / unit) for ending in chain.endings])

    if by_bet and not chain.pays_on_the_way and len(floor_for) == 1:
        visits, endings, never, _ = expected_visits(rule, dice)
        next_state, gains = (
            np.ones((2, len(chain.endings) + 1), np.intp),
            np.zeros((2, len(chain.endings) + 1), np.intp),
        )
        next_state[0, :-1], gains[0, :-1] = 0, last[states:]  # state 1 is a bet that never settles
        outcomes = np.append(endings, never)
        return Ledger(start, step, next_state, gains, outcomes, floors[[0, 0]], target, float(visits[:states].sum()))

    gains = np.array([int(cash / unit) for cash in found.amounts])[found.cash].reshape(states, -1)
    next_state = np.where(targets < states, targets, 0)
    possible = chances > 0
    return Ledger(start, step, next_state[:, possible], gains[:, possible], chances[possible], floors, target)
