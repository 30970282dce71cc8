"""The least detectable loading that gives the player an edge."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..progress import Progress
from ..rule import Rule
from ..solver.solve import solve
from .detection import ChiSquareTest
from .paths import fair_like
from .space import Space

EDGES = (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5)
MARGIN = 1e-8  # so that "breaks even" lands on the player's side


class Cheat(NamedTuple):
    dice: Dice
    value: float
    rolls: float
    """Until a test of the loaded dice's faces notices."""


def quietest_loadings(
    rule: Rule,
    dice: Dice,
    load: str,
    power: float = 0.8,
    alpha: float = 0.05,
    edges: Sequence[float] = EDGES,
    progress: Progress | None = None,
) -> Iterator[Cheat]:
    """For each player's edge in turn, the loading found nearest to fair in chi-square distance that reaches it.

    A die that is not loaded is fair. Ends at the first edge that no loading found can reach.
    """
    space = Space(rule, fair_like(dice), load)
    fair = np.hstack([np.full(len(box.low), 1 / len(box.low)) for box in space.boxes])
    samples = space.samples(600, np.random.default_rng(1))
    samples = np.vstack([fair + (samples - fair) * pull for pull in (0.15, 0.5, 1)])
    odds = space.odds(samples)
    values = np.where(odds.never > 0, -np.inf, odds.value)
    nearest = np.argsort(((samples - fair) ** 2 / fair).sum(axis=1))

    def distance(point: Floats) -> tuple[float, Floats]:
        return float(((point - fair) ** 2 / fair).sum()), 2 * (point - fair) / fair

    last, reached = fair, -np.inf
    for done, edge in enumerate(edges):
        if edge + MARGIN < reached:
            continue
        starts = [last, samples[values.argmax()], *samples[nearest[values[nearest] > edge][:3]]]
        found = []
        for start in starts:
            point = space.minimise(distance, start, partial(_surplus, space, edge))
            loaded = space.dice_at(space.rounded(point))
            result = solve(rule, loaded)
            if result.value >= edge and not result.never:
                found.append((distance(point)[0], result.value, point, loaded))
            if progress:
                progress(done / len(edges))
        if not found:
            return
        nearness, reached, last, loaded = min(found, key=lambda candidate: candidate[0])
        loaded = space.dice if nearness < 1e-15 else loaded
        watched = {"first": [loaded.first], "second": [loaded.second]}.get(load, [loaded.first, loaded.second])
        yield Cheat(loaded, reached, ChiSquareTest.of_faces(*watched).rolls_needed(power, alpha))


def _surplus(space: Space, edge: float, point: Floats) -> tuple[float, Floats]:
    value, gradient = space.slope(point, "value")
    return min(value, 1e9) - edge - MARGIN, np.nan_to_num(gradient)
