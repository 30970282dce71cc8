"""The exponential-clock integral. It shares nothing with the solver, so that their agreement is a check.

Roll at the ticks of a Poisson clock of rate 1, and each total rings on an independent clock whose rate is its
probability. The order of the totals is untouched, so the win chance is too. A target wanted k times waits for its
kth ring, and with m lives the wall is the mth ring of the stops: both are gamma waiting times.
"""

import math
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats, checked
from ..games import Collect
from ..inputs import InputError, as_fraction, quoted
from ..rule import Priced, Rule, unpriced
from .poisson import not_rung, poisson, rung

DEPTH = 40  # the integrand is followed down to e^−40 of its peak


def _latest(rings: int) -> float:
    """In mean waits, the time past which nothing is left of the wait for so many rings."""
    return rings + math.sqrt(2 * DEPTH * rings) + DEPTH


class Clocks(NamedTuple):
    targets: tuple[tuple[float, int], ...]
    """The rate of each total to collect, and how often it must ring."""
    stop: float
    """The rate of all stops together."""
    lives: int

    def all_rung(self, times: Floats) -> Floats:
        """The chance that every target has come by each time."""
        return math.prod((rung(rings, rate * times) for rate, rings in self.targets), start=np.ones(times.shape))

    def wall(self, times: Floats) -> Floats:
        """The density of the time at which the last life is lost."""
        return self.stop * poisson(self.lives - 1, self.stop * times)

    def standing(self, times: Floats) -> Floats:
        """The chance that the wall comes after each time."""
        return not_rung(self.lives, self.stop * times)

    def slices(self, until: float = math.inf) -> tuple[Floats, Floats]:
        """Times up to `until`, and the area under wall × all_rung that each stands for. The stop must be possible.

        In log-time the integrand is log-concave, and peaks between `lives` and `rings` mean waits for a stop, which
        bounds both its reach and its sharpness. The rule is the trapezoid in s, where t = 1 / (1/end + e^(−s)):
        log-time, bent to finish at `end`. Its error falls exponentially with the step.
        """
        rings = self.lives + sum(rings for _, rings in self.targets)
        end = min(until * self.stop, _latest(rings))
        below = DEPTH / self.lives + math.sqrt(2 * DEPTH / self.lives) + math.log(1 + end / self.lives) + 1
        step = 1 / (6 + 2 * math.sqrt(rings))
        odds = np.exp(step * np.arange(-math.ceil(below / step), DEPTH / step))
        times = end / self.stop * odds / (1 + odds)
        return times, self.wall(times) * times * self.all_rung(times) * step / (1 + odds)

    def area(self, until: float = math.inf) -> float:
        """The chance of a win whose wall has come by this time."""
        return min(float(self.slices(until)[1].sum()), 1.0) if self.stop else 0.0

    def unwalled(self, time: float) -> float:
        """The chance of a win by this time whose wall is still to come."""
        times = np.array([time])
        return float((self.standing(times) * self.all_rung(times))[0])

    def won_by(self, time: float) -> float:
        if math.isinf(time):
            return self.area() if self.stop else float(all(rate for rate, _ in self.targets))
        return min(self.area(time) + self.unwalled(time), 1.0)

    def horizon(self, share: float) -> float:
        """About when this share of the wins is settled, leaving out any target that cannot come."""
        possible = self._replace(targets=tuple(target for target in self.targets if target[0]))
        if self.stop:
            times, areas = possible.slices()
            so_far = areas.cumsum() if areas.any() else 1 - self.standing(times)
        else:
            times = np.geomspace(1, max((_latest(rings) / rate for rate, rings in possible.targets), default=1), 1000)
            so_far = possible.all_rung(times)
        return float(times[np.argmax(so_far >= share * so_far[-1])])


def clocks(rule: Rule, dice: Dice) -> Clocks:
    game, totals = unpriced(rule), checked(dice).totals
    if not isinstance(game, Collect):
        raise InputError("The integral applies only to bets that collect totals: Make 'Em All, a repeater, a Collect.")
    if isinstance(rule, Priced):
        dice.require_totals(rule.totals)
    targets = tuple((float(totals.get(total, 0)), rings) for total, rings in game.needs.items())
    return Clocks(targets, float(sum(totals.get(total, 0) for total in game.stops)), game.lives)


def integral(rule: Rule, dice: Dice, until: float = math.inf) -> float:
    """The chance of having won by time `until`, with one roll a unit of time on average."""
    time = until if isinstance(until, float) else float(as_fraction(until, "The time"))
    if not time >= 0:
        raise InputError(f"The time must be zero or more, not {quoted(until)}.")
    return clocks(rule, dice).won_by(time)
