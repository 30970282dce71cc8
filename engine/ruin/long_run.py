"""When the edge outweighs the luck, and how much to stake on it."""

import math
from typing import NamedTuple

import numpy as np
import scipy

from ..dice import Dice
from ..rule import Rule
from ..solver import build_chain, expected_visits
from ..solver.solve import solve
from .ledger import at_risk


class LongRun(NamedTuple):
    value: float
    """The mean gain of one game, in stakes."""
    games: float
    """Until the mean gain or loss equals one standard deviation; infinite with no edge."""
    rolls: float
    kelly: float | None
    """The stake, as a share of the bankroll, that makes it grow fastest; None with no edge."""
    kelly_exact: bool
    """False for a rule that pays as it goes, where it is mean ÷ mean square."""


def long_run(rule: Rule, dice: Dice) -> LongRun:
    odds, spread, chain = solve(rule, dice), solve(rule, dice).variance, build_chain(rule, dice)
    if not odds.value or odds.never:
        return LongRun(odds.value, math.inf, math.inf, None, True)
    games = spread / odds.value**2
    kelly = None
    if odds.value > 0:
        most = 1 / float(max(at_risk(rule, chain)) or 1)
        kelly = min(most, odds.value / (spread + odds.value**2)) if chain.pays_on_the_way else _kelly(rule, dice, most)
    return LongRun(odds.value, games, games * odds.mean_rolls, kelly, not chain.pays_on_the_way)


def _kelly(rule: Rule, dice: Dice, most: float) -> float:
    """Where the slope of the mean of log(1 + stake × gain) is zero."""
    chain = build_chain(rule, dice)
    chances = expected_visits(rule, dice).endings
    gains = np.array([float(ending.cash) for ending in chain.endings])

    def slope(stake: float) -> float:
        return float(chances @ (gains / (1 + stake * gains)))

    nearly_all = most * (1 - 1e-12)
    if slope(0) <= 0 or slope(nearly_all) >= 0:
        return most if slope(0) > 0 else 0.0
    return float(scipy.optimize.brentq(slope, 0, nearly_all, xtol=1e-15))
