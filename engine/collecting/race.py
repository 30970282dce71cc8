"""The numbers behind the picture of the clocks: a game's rings, the integrand, and the Poisson sum."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..games import Collect
from ..play import waits
from ..poissonisation import Clocks, poisson
from ..solver import Indices, Timeline
from .position import Position

POINTS = 121
MOST_WEIGHTS = 90
MISSED = 1e-5  # of its sum: what the Poisson sum may be unsure of


class Lane(NamedTuple):
    """One clock: a target's, the stops', or that of all the totals which the bet ignores."""

    totals: tuple[int, ...]
    rate: float
    needs: int
    """The rings that it waited for when the game began."""
    rings: list[float]
    """The time of each of the game's rolls that showed one of these totals."""
    later: list[float]
    """Once the game is over, or before it starts, when the rings still needed would come."""


def lanes(
    game: Collect, dice: Dice, path: Sequence[Position], totals: Sequence[int], seed: int, number: int
) -> list[Lane]:
    """The game that rolled these totals, with exponential waits between its rolls: the targets, the stops, the rest.

    A clock has no memory, so after the end each needs only fresh waits of its own.
    """
    times, start, last = waits(len(totals), seed, number).cumsum().tolist(), path[0], path[-1]
    ignored = tuple(sorted({*dice.totals, *totals} - {*game.needs, *game.stops}))
    groups = [*((total,) for total in game.needs), game.stops, ignored]
    found: list[Lane] = []
    for group, needs, left in zip(
        groups, [*start.missing, start.lives, 0], [*last.missing, last.lives, 0], strict=True
    ):
        rate = float(sum(dice.totals.get(total, 0) for total in group))
        rings = [time for time, total in zip(times, totals, strict=True) if total in group]
        later = []
        if (last.over or not times) and left and rate:
            later = (max(times, default=0) + waits(left, seed, number, clock=1 + len(found)).cumsum() / rate).tolist()
        found.append(Lane(group, rate, needs, rings, later))
    return found


class Curves(NamedTuple):
    times: Floats
    all_rung: Floats
    wall: Floats
    integrand: Floats
    won_by: Floats
    """By the trapezoid rule on these points alone, which is good enough to draw."""


def curves(clocks: Clocks, until: float) -> Curves:
    """The points crowd towards time 0, where a quick clock does all its rising."""
    times = until * np.linspace(0, 1, POINTS) ** 1.5
    all_rung, wall = clocks.all_rung(times), clocks.wall(times)
    integrand = all_rung * wall
    area = np.append(0, np.cumsum((integrand[1:] + integrand[:-1]) / 2 * np.diff(times)))
    return Curves(times, all_rung, wall, integrand, np.minimum(area + all_rung * clocks.standing(times), 1))


def likely_rolls(time: float, deviations: float) -> range:
    """The numbers of rolls by this time that are within so many standard deviations of the mean, and a few more."""
    reach = deviations * math.sqrt(time) + deviations**2 / 3
    return range(max(0, math.floor(time - reach)), math.ceil(time + reach) + 1)


def poisson_weights(time: float) -> tuple[Indices, Floats]:
    """Enough of the numbers of rolls by this time to draw, and the chance of each."""
    likely = likely_rolls(time, 3.5)
    rolls = np.array(likely[:: math.ceil(len(likely) / MOST_WEIGHTS)])
    return rolls, poisson(rolls, time)


def poisson_sum(line: Timeline, time: float) -> float | None:
    """Σ Poisson(n; t) × won by roll n; None if the timeline stops too soon to tell."""
    likely, last = likely_rolls(time, 12), len(line.won) - 1
    if likely.start > last:
        total, beyond = float(line.won[-1]), 1.0
    else:
        rolls = np.arange(max(likely.stop, last + 2))
        weights = poisson(rolls, time)
        total, beyond = float(weights @ line.won[np.minimum(rolls, last)]), weights[last + 1 :].sum()
    return total if beyond * line.undecided[-1] <= MISSED * total else None
