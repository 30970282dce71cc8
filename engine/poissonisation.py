"""The exponential-clock integral. It shares nothing with the solver, so that their agreement is a check.

Roll at the ticks of a Poisson clock of rate 1, and each total comes on an independent exponential clock
whose rate is its probability. The order of the totals is untouched, so the win chance is too.
"""

import math
from typing import NamedTuple

import numpy as np

from .dice import Dice, Floats, checked
from .games.collect import Collect
from .inputs import InputError, as_fraction, quoted
from .rule import Priced, Rule, unpriced

HORIZON = 150.0  # mean waits for a stop, past which nothing is left of the integrand


class Clocks(NamedTuple):
    targets: Floats
    """The rate of each total to collect."""
    stop: float
    """The rate of all stops together."""

    def all_rung(self, times: Floats) -> Floats:
        """∏ (1 − e^(−λᵢt)): the chance that every target has come by each time."""
        return (-np.expm1(-np.multiply.outer(self.targets, times))).prod(axis=0)

    def integrand(self, times: Floats) -> Floats:
        """The density of the first stop, counted only where every target came before it."""
        return self.stop * np.exp(-self.stop * times) * self.all_rung(times)

    def won_by(self, times: Floats, step: float = 0.125, reach: float = 40) -> Floats:
        """The integral up to each finite time, plus the wins whose stop has not come yet.

        A trapezoid in s, where t = 1 / (1/T + e^(−s)) in units of the mean wait for a stop: that is log-time,
        bent to end at T. The error falls exponentially in 1/`step` and in `reach`.
        """
        waiting = np.exp(-self.stop * times) * self.all_rung(times)
        if not self.stop:
            return waiting
        ends = np.minimum(times, HORIZON / self.stop)[:, None]
        share = 1 / (1 + np.exp(-np.arange(-reach - math.log(HORIZON), reach, step)))
        area = (self.integrand(ends * share) * ends * share * (1 - share)).sum(axis=1) * step
        return np.minimum(area + waiting, 1)


def why_not(rule: Rule) -> str | None:
    """Why the plain integral does not apply to this rule, if it does not."""
    game = unpriced(rule)
    if not isinstance(game, Collect):
        return "The integral applies only to Small, Tall, Make 'Em All and a plain Collect."
    if max(game.needs.values()) > 1:
        return "The plain integral does not apply: it waits for each total once, and this bet needs one repeated."
    if game.lives > 1 and game.stops:
        return "The plain integral does not apply: it ends at the first stop, and this bet has more than one life."
    return None


def clocks(rule: Rule, dice: Dice) -> Clocks:
    game, totals = unpriced(rule), checked(dice).totals
    if (reason := why_not(rule)) or not isinstance(game, Collect):
        raise InputError(reason)
    if isinstance(rule, Priced):
        dice.require_totals(rule.totals)
    rates = np.array([float(totals.get(total, 0)) for total in game.targets])
    return Clocks(rates, float(sum(totals.get(total, 0) for total in game.stops)))


def integral(rule: Rule, dice: Dice, until: float = math.inf) -> float:
    """The chance of having won by time `until`, with one roll a unit of time on average."""
    rates = clocks(rule, dice)
    if until != math.inf:
        time = until if isinstance(until, float) else float(as_fraction(until, "The time"))
        if not time >= 0:
            raise InputError(f"The time must be zero or more, not {quoted(until)}.")
        return float(rates.won_by(np.array([time]))[0])
    if not rates.stop:
        return float(rates.targets.all())
    return float(rates.won_by(np.array([HORIZON / rates.stop]))[0])
