"""A rule's answer face by face, along a path, and over a map of two faces."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Die, Floats
from ..inputs import InputError
from ..progress import Progress, watching
from ..rule import Rule
from ..solver import solve_cells
from ..solver.odds import HARDLY_EVER, Odds, mapped
from .paths import DIE_NAMES, Face, Held, Path, both_moved, cells_of, moved

POINT = 0.01


def _solve_possible(rule: Rule, dice: Dice, cells: Floats, progress: Progress | None = None) -> Odds[Floats]:
    """NaN for the rows that are no loading."""
    possible = ~np.isnan(cells).any(axis=1)

    def spread_out(numbers: Floats) -> Floats:
        full = np.full(len(cells), np.nan)
        full[possible] = numbers
        return full

    with watching(lambda share: progress(share or 0) if progress else None):
        return mapped(solve_cells(rule, dice, cells[possible]), spread_out)


def face_effects(rule: Rule, dice: Dice, measure: str, locked: Held) -> dict[Face, float | None]:
    """The change for one more point (0.01) on each face; where there is no room, for the last point that fits.

    A real step, not a derivative, which need not exist at 0 and 1. None where the face cannot move, or where
    the answer is infinite at both ends of the step.
    """
    faces, firsts, seconds = [], [], []
    for name, die, other in zip(DIE_NAMES, (dice.first, dice.second), (dice.second, dice.first), strict=True):
        chances, held, still = die.chances, locked.get(name, ()), np.tile(other.chances, (2, 1))
        room = 1 - sum(chances[number - 1] for number in held)
        for number, chance in enumerate(chances, 1):
            start = min(chance, room - POINT)
            rows = moved(chances, {number: np.array([start, start + POINT])}, held)
            rows = rows * np.nan if number in held or start < 0 else rows
            faces.append(Face(name, number))
            firsts.append(rows if name == "first" else still)
            seconds.append(still if name == "first" else rows)
    answers = getattr(_solve_possible(rule, dice, cells_of(np.vstack(firsts), np.vstack(seconds))), measure)
    with np.errstate(invalid="ignore"):
        changes = answers[1::2] - answers[::2]
        changes[np.isfinite(changes) & (abs(changes) < 1e-13 * abs(answers[::2]))] = 0
    return {face: None if np.isnan(change) else float(change) for face, change in zip(faces, changes, strict=True)}


class Sweep(NamedTuple):
    positions: Floats
    odds: Odds[Floats]
    break_evens: list[float]
    at_break_evens: Odds[Floats]


def sweep(rule: Rule, path: Path, points: int = 401, progress: Progress | None = None) -> Sweep:
    def value(position: float) -> float:
        return float(solve_cells(rule, path.dice, path.cells(np.array([position]))).value[0])

    positions = np.linspace(path.low, path.high, points)
    # The answer can jump at either end, where a face vanishes, so look just inside them too.
    inset = 1e-9 * (path.high - path.low)
    probes = np.concatenate([positions, [path.low + inset, path.high - inset]])
    odds = _solve_possible(rule, path.dice, path.cells(probes), progress)
    if np.isnan(odds.win).any():
        raise InputError("Too many faces are locked for this one to move.")
    order = np.argsort(probes)
    roots = _roots(value, probes[order], np.where(odds.never < 1 - HARDLY_EVER, odds.value, np.nan)[order])
    at_roots = mapped(
        solve_cells(rule, path.dice, path.cells(np.array([*roots, path.low]))), lambda numbers: numbers[:-1]
    )
    return Sweep(positions, mapped(odds, lambda numbers: numbers[:points]), roots, at_roots)


def _roots(value: Callable[[float], float], positions: Floats, values: Floats) -> list[float]:
    """Every zero: on the grid, between a change of sign, or hidden in a dip between two grid points."""
    finite = np.isfinite(values)
    positions, values = positions[finite], np.where(abs(values) < 1e-14, 0, values)[finite]
    if np.count_nonzero(values) <= 2:
        return []
    roots = positions[values == 0].tolist()
    brackets = [(positions[at], positions[at + 1]) for at in np.flatnonzero(values[:-1] * values[1:] < 0)]
    before, here, after = values[:-2], values[1:-1], values[2:]
    dips = (here * before > here**2) & (here * after >= here**2) & (abs(here) < abs(before + after - 2 * here))
    for at in np.flatnonzero(dips):
        left, right, side = positions[at], positions[at + 2], np.sign(here[at])
        bottom = scipy.optimize.minimize_scalar(
            lambda x, side=side: side * value(x), bounds=(left, right), method="bounded", options={"xatol": 1e-12}
        )
        if abs(bottom.fun) < 1e-14:
            roots.append(float(bottom.x))
        elif bottom.fun < 0:
            brackets += [(left, bottom.x), (bottom.x, right)]
    crossings = (scipy.optimize.brentq(value, left, right, xtol=1e-14) for left, right in brackets)
    roots = sorted([*roots, *(root for root in crossings if abs(value(root)) < 1e-8)])
    return [root for root, last in zip(roots, [-np.inf, *roots], strict=False) if root - last > 1e-7]


class Map(NamedTuple):
    chances: Floats
    """The values along each axis."""
    odds: Odds[Floats]
    """Indexed [y, x]; NaN where the loading is impossible."""


def face_map(
    rule: Rule, dice: Dice, x: Face, y: Face, locked: Held, top: float = 1, progress: Progress | None = None
) -> Map:
    """The odds on a 101 × 101 grid of two faces' chances, each from 0 to `top`."""
    if x == y:
        raise InputError("Choose two different faces.")
    chances = np.linspace(0, top, 101)
    across, up = (axis.ravel() for axis in np.meshgrid(chances, chances))
    rows = both_moved(dice, {x: across, y: up}, locked)
    odds = _solve_possible(rule, dice, cells_of(*rows), progress)
    return Map(chances, mapped(odds, lambda numbers: numbers.reshape(len(chances), -1)))


def dice_on_map(dice: Dice, settings: dict[Face, float], locked: Held) -> Dice:
    """The dice at one point of a map."""
    rows = both_moved(dice, {face: np.array([chance]) for face, chance in settings.items()}, locked)
    if any(np.isnan(row).any() for row in rows):
        raise InputError("No die has that loading: its faces would not add up to 1.")
    first, second = (
        die if np.array_equal(row[0], die.chances) else _nearest_die(row[0], die.faces)
        for row, die in zip(rows, (dice.first, dice.second), strict=True)
    )
    return Dice(first, second)


def _nearest_die(chances: Floats, faces: tuple[int, ...]) -> Die:
    """Small whole weights if they fit, and otherwise twelve decimals."""
    simple = [Fraction(chance).limit_denominator(100_000) for chance in chances.tolist()]
    if sum(simple) == 1 and np.allclose(np.array(simple, dtype=float), chances, rtol=1e-12, atol=0):
        return Die(simple, faces)
    return Die([math.ceil(chance * 10**12 - 1e-3) for chance in chances.tolist()], faces)
