"""The loading that makes a rule's answer least or greatest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..dice import Dice, Floats
from ..inputs import InputError, as_int, one_of
from ..progress import Progress
from ..rule import Rule
from ..solver.odds import Odds
from ..solver.solve import solve
from . import certificates
from .space import MEASURES, Bound, Locks, Point, Space, as_floats

PROOF_TOLERANCE = 1e-9
SAMPLES = 1500
STARTS = 10
REFINEMENTS = 4
LONG_GAME = 1000  # rolls; a best loading with a longer game is checked for being a limit


@dataclass(frozen=True)
class Best:
    dice: Dice
    odds: Odds[float]
    proven: bool
    """A certificate shows that no loading is better by more than 1e-9. Otherwise this is the best found."""
    exact: bool = False
    """The certificate leaves no gap at all, so the probabilities may be quoted as fractions."""
    attained: bool = True
    """False if the answer only improves as the game stops ending: `dice` are then a point on the way there."""


def optimise(
    rule: Rule,
    dice: Dice,
    load: str = "second",
    goal: str = "min",
    measure: str = "win",
    floor: Bound = 0,
    ceiling: Bound = 1,
    *,
    locked: Locks | None = None,
    seed: int = 1,
    progress: Progress | None = None,
) -> Best:
    """The best loading, among those under which the game surely ends."""
    search = _Search(
        Space(rule, dice, load, floor, ceiling, locked),
        one_of(measure, "The measure", MEASURES),
        1 if one_of(goal, "The goal", ("min", "max")) == "min" else -1,
    )
    random = np.random.default_rng(as_int(seed, "The seed", 0, 2**128))
    return search.at_corners() or search.convex(random) or search.from_many_starts(random, progress)


@dataclass
class _Search:
    """Minimises sign × measure."""

    space: Space
    measure: str
    sign: int

    def costs(self, points: Floats) -> Floats:
        odds = self.space.odds(points)
        return np.where(odds.never > 0, math.inf, self.sign * getattr(odds, self.measure))

    def best(self, point: Sequence[Point], **verdict: Any) -> Best:
        dice = self.space.dice_at(point)
        return Best(dice, solve(self.space.rule, dice), **verdict)

    def at_corners(self) -> Best | None:
        if not certificates.best_at_a_corner(self.space, self.measure, self.sign):
            return None
        if not (corners := self.space.corners()):
            return None
        points = as_floats(corners)
        odds, costs = self.space.odds(points), self.costs(points)
        pays_on_the_way = self.measure == "value" and self.space.chain.pays_on_the_way
        unbounded = np.isneginf(self.sign * getattr(odds, self.measure)).any()
        if unbounded or np.isinf(costs.min()) or (pays_on_the_way and odds.never.any() and self.sign < 0):
            return None
        ties = np.flatnonzero(costs <= costs.min() + 1e-12 * abs(costs.min()))
        shortest: list[int] = ties[np.argsort(odds.mean_rolls[ties], kind="stable")[:50]].tolist()

        def exact_cost(at: int) -> Any:
            return self.sign * getattr(solve(self.space.rule, self.space.dice_at(corners[at]), True), self.measure)

        return self.best(corners[min(shortest, key=exact_cost)], proven=True, exact=True)

    def convex(self, random: np.random.Generator) -> Best | None:
        if not certificates.is_convex(self.space, self.measure, self.sign):
            return None
        rough = self.descend(self.space.samples(100, random).mean(axis=0))
        point = self.polished(self.descend(rough, refine=True))
        for denominator in (12, 100, 2000, None):
            loading = self.space.rounded(point, denominator=denominator)
            gap = certificates.gap(self.space, self.measure, self.sign, loading[0])
            if gap == 0 or (denominator is None and gap < PROOF_TOLERANCE):
                return self.best(loading, proven=True, exact=gap == 0)
        return None

    def descend(self, start: Floats, refine: bool = False) -> Floats:
        """Downhill on a log-like scale, so that tiny chances and huge values are searched as well as ordinary ones."""

        def squashed(point: Floats) -> tuple[float, Floats]:
            answer, gradient = self.space.slope(point, self.measure)
            if not math.isfinite(answer):
                return 1e9, np.zeros_like(point)
            unit = 1 if self.measure == "value" else 1e-200
            return self.sign * math.asinh(answer / unit), self.sign * gradient / math.hypot(answer, unit)

        level, gradient = squashed(start)
        scale = float(np.clip(np.abs(gradient).max(), 1e-12, 1e3))

        def objective(point: Floats) -> tuple[float, Floats]:
            value, slope = squashed(point)
            return (value - level) / scale, slope / scale

        return self.space.minimise(objective, start, refine=refine)

    def polished(self, point: Floats) -> Floats:
        """Newton's method on the faces off their bounds: a certificate needs the slope flat to the last digits."""
        space = self.space
        point = as_floats([space.rounded(point, snap=1e-6)])[0]
        free = np.flatnonzero((point > space.low) & (point < space.high))
        moves = np.eye(len(point))[free[1:]] - np.eye(len(point))[free[:1]]
        for _ in range(3 if len(moves) else 0):
            slopes = np.array([space.slope(point + 1e-7 * move, self.measure)[1] for move in (0, *moves)]) @ moves.T
            step = np.linalg.lstsq((slopes[1:] - slopes[0]) / 1e-7, -slopes[0], rcond=1e-6)[0]
            point = np.clip(point + step @ moves, space.low, space.high)
        return point

    def from_many_starts(self, random: np.random.Generator, progress: Progress | None) -> Best:
        space, count = self.space, STARTS * len(self.space.boxes)
        corners = (space.corners() or [])[:SAMPLES]
        samples = np.vstack([space.samples(SAMPLES, random), *as_floats(corners)[:, None]])
        costs = np.empty(len(samples))
        for done, chunk in enumerate(np.array_split(np.arange(len(samples)), 20), 1):
            costs[chunk] = self.costs(samples[chunk])
            if progress:
                progress(done / 100)
        if np.isposinf(costs.min()):
            raise InputError("No loading within these limits lets the game end, so there is no best one.")
        ranked = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
        # The best samples often share one basin, so half the starts are spread down the ranking.
        starts = [
            *ranked[: count // 2],
            *ranked[np.geomspace(count, len(samples), count).astype(int) // 2 % len(ranked)],
        ]

        points = samples[ranked[:1]]
        for done, start in enumerate(starts, 1):
            points = np.vstack([points, self.descend(samples[start])])
            if progress:
                progress(0.2 + 0.75 * done / len(starts))
        for _ in range(REFINEMENTS):
            leader = points[self.costs(points).argmin()]
            points = np.vstack([points, self.descend(leader, refine=True)])
            if np.allclose(points[-1], leader, rtol=1e-4, atol=0):
                break
        simple = space.rounded(points[-1], denominator=100)
        return self.verdict([simple, *(space.rounded(at, snap) for at in points for snap in (1e-3, 1e-5, 1e-7, 0))])

    def verdict(self, found: list[list[Point]]) -> Best:
        points = as_floats(found)
        costs, lengths = self.costs(points), self.space.odds(points).mean_rolls
        near = np.flatnonzero(costs <= costs.min() + 1e-11 * abs(costs.min()))
        chosen = min(near, key=lambda at: (lengths[at] > LONG_GAME, np.count_nonzero(points[at]), costs[at]))
        best = self.best(found[chosen], proven=False)
        if self.measure == "win" and (best.odds.win if self.sign > 0 else best.odds.lose + best.odds.push) == 0:
            return replace(best, proven=True)  # no chance is below 0 or above 1
        return replace(best, attained=not (lengths[chosen] > LONG_GAME and self.runs_away(points[chosen])))

    def runs_away(self, point: Floats) -> bool:
        """Whether the rare faces are on their way to zero, where the game stops ending."""
        limit = np.where((point < 0.03) & (self.space.low == 0), 0, point)
        return bool(self.space.odds(limit[None]).never[0] > 0)
