"""The loadings that a search may choose from, and the answer and its gradient at each."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np
import scipy

from ..dice import MAX_SIDES, Dice, Die, Floats, checked
from ..inputs import Amount, InputError, as_int, as_list, between, one_of
from ..rule import Rule
from ..solver import Numbers, build_chain, solve_cells
from ..solver.odds import Odds

LOADS = ("first", "second", "both", "same")
MEASURES = ("win", "value", "mean_rolls")
MAX_CORNERS = 20_000
INSIDE = 1e-8  # searches keep every face this likely, where the answer is smooth; results are then snapped

Bound = Amount | Iterable[Amount]
Locks = Mapping[str, Iterable[int]]
Point = tuple[Fraction, ...]
Sloped = Callable[[Floats], tuple[float, Floats]]
"""A function that gives its value and its gradient."""


class Box(NamedTuple):
    """The loadings of one die with each face between a floor and a ceiling."""

    low: Point
    high: Point

    def corners(self) -> Iterator[Point]:
        """Loadings with at most one face off its bounds, each once."""
        room = [high - low for low, high in zip(*self, strict=True)]

        def fill(face: int, left: Fraction, loose: int | None, raised: Point) -> Iterator[Point]:
            if left < 0 or left > sum(room[face:]) + (0 if loose is None else room[loose]):
                return
            if face == len(room):
                if loose is None or 0 < left < room[loose]:
                    yield tuple(low + raised[at] + left * (at == loose) for at, low in enumerate(self.low))
                return
            for amount in {Fraction(0), room[face]}:
                yield from fill(face + 1, left - amount, loose, (*raised, amount))
            if loose is None and left and room[face]:
                yield from fill(face + 1, left, face, (*raised, Fraction(0)))

        return fill(0, 1 - sum(self.low, Fraction(0)), None, ())

    def cheapest(self, costs: list[Fraction]) -> Point:
        """The loading of least cost: the spare probability goes to the cheapest faces first."""
        point, left = list(self.low), 1 - sum(self.low)
        for face in sorted(range(len(costs)), key=costs.__getitem__):
            given = min(left, self.high[face] - self.low[face])
            point[face], left = point[face] + given, left - given
        return tuple(point)

    def rounded(self, chances: Floats, snap: float, denominator: int | None) -> Point:
        """Exact probabilities in the box: on a bound if within `snap` of it, else short fractions or 12 decimals."""
        low, high = np.array(self, dtype=float)
        at_low, at_high = chances - low < snap, high - chances < snap
        point = [
            self.low[face]
            if at_low[face]
            else self.high[face]
            if at_high[face]
            else Fraction(chance).limit_denominator(denominator)
            if denominator
            else Fraction(round(chance * 10**12), 10**12)
            for face, chance in enumerate(chances.tolist())
        ]
        for face in np.lexsort((-chances, at_low | at_high)):
            point[face] = min(max(point[face] + 1 - sum(point), self.low[face]), self.high[face])
        return tuple(point)

    def samples(self, count: int, random: np.random.Generator) -> Floats:
        """Loadings from near-even to very lopsided, pulled towards the middle of the box until they fit."""
        low, high = np.array(self, dtype=float)
        spare, room = 1 - low.sum(), high - low
        if not room.any():
            return np.tile(low, (count, 1))
        shares = (random.gamma(random.choice([0.1, 0.3, 1, 3], (count, 1)), size=(count, len(low))) + 1e-6) * (room > 0)
        middle = room * spare / room.sum()
        away = spare * shares / shares.sum(axis=1, keepdims=True) - middle
        fits = np.where(away > 1e-12, (room - middle) / np.maximum(away, 1e-12), 1).min(axis=1, keepdims=True)
        return low + middle + away * np.clip(fits, 0, 1)


def _bounds(bound: Bound, what: str, sides: int) -> list[Fraction]:
    each = [bound] * sides if isinstance(bound, str) or not isinstance(bound, Iterable) else as_list(bound, what, sides)
    if len(each) != sides:
        raise InputError(f"{what} must be one number, or one for each of the {sides} faces.")
    return [between(value, what, 0, 1) for value in each]


def _box(dice: Mapping[str, Die], floor: Bound, ceiling: Bound, locked: Locks) -> Box:
    """The box for one loading, which goes on all of these dice."""
    sizes = {len(die.weights) for die in dice.values()}
    if len(sizes) > 1:
        raise InputError("One loading on both dice needs dice with the same number of sides.")
    sides = sizes.pop()
    low, high = _bounds(floor, "The floor", sides), _bounds(ceiling, "The ceiling", sides)
    if any(a > b for a, b in zip(low, high, strict=True)):
        raise InputError("The floor is above the ceiling.")
    held: dict[int, Fraction] = {}
    for name, die in dice.items():
        for face in as_list(locked.get(name, ()), "The locked faces", MAX_SIDES):
            at = as_int(face, "A locked face", 1, sides) - 1
            if held.setdefault(at, die.probabilities[at]) != die.probabilities[at]:
                raise InputError(f"Face {at + 1} is locked at two different chances, so the dice cannot be the same.")
            low[at] = high[at] = held[at]
    if not sum(low) <= 1 <= sum(high):
        which, total = ("floors", sum(low)) if sum(low) > 1 else ("ceilings", sum(high))
        raise InputError(f"No die fits: its {which} and locked faces add up to {float(total):.4g}, and a die needs 1.")
    return Box(tuple(low), tuple(high))


class Space:
    """A point is the probabilities of the dice being loaded, end to end."""

    def __init__(
        self, rule: Rule, dice: Dice, load: str, floor: Bound = 0, ceiling: Bound = 1, locked: Locks | None = None
    ) -> None:
        self.rule, self.dice, self.load = rule, checked(dice), one_of(load, "The die to load", LOADS)
        named = {"first": dice.first, "second": dice.second}
        if not isinstance(locked, Mapping | None) or set(locked or ()) - set(named):
            raise InputError("The locked faces must be given by die, such as {'second': [1, 6]}.")
        groups = {"both": [["first"], ["second"]], "same": [list(named)]}.get(load, [[load]])
        self.boxes = [_box({name: named[name] for name in group}, floor, ceiling, locked or {}) for group in groups]
        self.cuts = np.cumsum([len(box.low) for box in self.boxes])[:-1]
        self.low: Floats = np.hstack([np.array(box.low, dtype=float) for box in self.boxes])
        self.high: Floats = np.hstack([np.array(box.high, dtype=float) for box in self.boxes])
        self.sums: Floats = scipy.linalg.block_diag(*(np.ones(len(box.low)) for box in self.boxes))
        self.chain = build_chain(rule, self.dice_at([box.cheapest([Fraction(0)] * len(box.low)) for box in self.boxes]))
        build_chain(rule, self.dice_at([tuple(Fraction(high > 0) for high in box.high) for box in self.boxes]))

    def _place(self, loadings: list[Any], first: Any, second: Any) -> tuple[Any, Any]:
        return first if self.load == "second" else loadings[0], second if self.load == "first" else loadings[-1]

    def dice_at(self, point: Iterable[Point]) -> Dice:
        first, second = self.dice.first, self.dice.second
        one, two = self._place(list(point), first.weights, second.weights)
        return Dice(Die(one, first.faces), Die(two, second.faces))

    def split(self, points: Numbers) -> list[Numbers]:
        return np.split(points, self.cuts, axis=-1)

    def cells(self, points: Numbers) -> Numbers:
        one, two = self._place(self.split(points), self.dice.first.chances, self.dice.second.chances)
        return (one[..., :, None] * two[..., None, :]).reshape(len(points), -1)

    def odds(self, points: Floats) -> Odds[Floats]:
        return solve_cells(self.rule, self.dice, self.cells(np.maximum(points, 0)))

    def slope(self, point: Floats, measure: str) -> tuple[float, Floats]:
        """The measure and its gradient, by a complex step: as exact as the solver, since nothing is subtracted."""
        step = 1e-60
        nudged = np.clip(point, np.minimum(1e-20, self.high), 1) + 1j * step * np.diag(self.high > self.low)
        answers = getattr(solve_cells(self.rule, self.dice, self.cells(nudged)), measure)
        return float(answers[0].real), answers.imag / step

    def minimise(
        self, objective: Sloped, start: Floats, at_least_zero: Sloped | None = None, refine: bool = False
    ) -> Floats:
        """A local minimum. `refine` goes for the last digits, and keeps at zero the faces that have all but vanished.

        Each face is measured against its own size, so that rare faces move as freely as the others.
        """
        high = np.where(refine & (start < 10 * INSIDE), self.low, self.high)
        low = np.minimum(np.maximum(self.low, INSIDE), high)
        start = np.clip(start, low, high)
        free = high > low
        unit = np.sqrt(start[free])
        sums, fixed = self.sums[:, free] * unit, self.sums[:, ~free] @ start[~free]
        loose = np.flatnonzero(sums.sum(axis=1))
        if free.sum() <= len(loose):
            return start
        # Clipping has moved the sums off 1, and near an optimum SLSQP's line search never finds its way back.
        excess = self.sums.T @ (self.sums @ start - 1)
        room = np.where(excess > 0, start - low, high - start)
        start = start - excess * room / np.maximum(self.sums.T @ (self.sums @ room), 1e-300)

        def placed(moving: Floats) -> Floats:
            point = start.copy()
            point[free] = moving * unit
            return point

        def scaled(function: Sloped, moving: Floats) -> tuple[float, Floats]:
            value, gradient = function(placed(moving))
            return value, gradient[free] * unit

        constraints = [{"type": "eq", "fun": lambda at: (sums @ at + fixed - 1)[loose], "jac": lambda _: sums[loose]}]
        if at_least_zero:
            limit = partial(scaled, at_least_zero)
            constraints.append({"type": "ineq", "fun": lambda at: limit(at)[0], "jac": lambda at: limit(at)[1]})
        found = scipy.optimize.minimize(
            partial(scaled, objective),
            start[free] / unit,
            jac=True,
            method="SLSQP",
            bounds=scipy.optimize.Bounds(low[free] / unit, high[free] / unit),
            constraints=constraints,
            options={"ftol": 1e-13 if refine else 1e-10 if at_least_zero else 1e-8, "maxiter": 60},
        )
        point = np.clip(placed(found.x), self.low, self.high)
        return point if np.allclose(self.sums @ point, 1, rtol=0, atol=1e-6) else start

    def samples(self, count: int, random: np.random.Generator) -> Floats:
        return np.hstack([box.samples(count, random) for box in self.boxes])

    def rounded(self, point: Floats, snap: float = 10 * INSIDE, denominator: int | None = None) -> list[Point]:
        return [box.rounded(part, snap, denominator) for box, part in zip(self.boxes, self.split(point), strict=True)]

    def corners(self) -> list[tuple[Point, ...]] | None:
        """Every corner, unless there are too many."""
        most = MAX_CORNERS // 20
        each = [list(islice(box.corners(), most + 1)) for box in self.boxes]
        if max(map(len, each)) > most or math.prod(map(len, each)) > MAX_CORNERS:
            return None
        return list(product(*each))


def as_floats(points: Iterable[Iterable[Point]]) -> Floats:
    return np.array([[chance.numerator / chance.denominator for die in point for chance in die] for point in points])
