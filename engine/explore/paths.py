"""Families of loadings: moving faces as the sliders do, and other one-number paths through the dice."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Die, Floats
from ..inputs import InputError

Held = Mapping[str, Collection[int]]
"""The locked faces of "first" and "second", counted from 1."""

DIE_NAMES = ("first", "second")


class Face(NamedTuple):
    die: str
    """"first", "second" or "both"."""
    number: int


def fair_like(dice: Dice) -> Dice:
    """Dice of the same size and spots, with nothing loaded."""
    if dice.faces is None:
        return Dice.from_totals(Dice.fair().totals)
    return Dice(*(Die([1] * len(spots), spots) for spots in dice.faces))


def moved(chances: Floats, settings: Mapping[int, Floats], locked: Collection[int] = ()) -> Floats:
    """A row for each setting: these faces as set, locked ones kept, the rest rescaled. NaN where that cannot be."""
    free = np.array([face not in settings and face not in locked for face in range(1, len(chances) + 1)])
    rows = np.tile(chances * ~free, (len(next(iter(settings.values()))), 1))
    for face, values in settings.items():
        rows[:, face - 1] = values
    left = 1 - rows.sum(axis=1, keepdims=True)
    shares = chances * free if chances[free].any() else free.astype(float)
    possible = (left > -1e-12) & (free.any() | (left < 1e-12))
    rows += np.where(left > 1e-12, left, 0) * shares / (shares.sum() or 1)
    return np.where(possible, rows, np.nan)


def both_moved(dice: Dice, settings: Mapping[Face, Floats], locked: Held) -> list[Floats]:
    """Each die's rows of probabilities, with these faces set."""
    count = len(next(iter(settings.values())))
    rows = []
    for name, die in zip(DIE_NAMES, (dice.first, dice.second), strict=True):
        mine = [(face.number, values) for face, values in settings.items() if face.die in (name, "both")]
        if len(dict(mine)) < len(mine):
            raise InputError("Choose two different faces.")
        if any(not 1 <= number <= len(die.weights) for number, _ in mine):
            raise InputError(f"That face is not on a die with {len(die.weights)} sides.")
        rows.append(moved(die.chances, dict(mine), locked.get(name, ())) if mine else np.tile(die.chances, (count, 1)))
    return rows


def cells_of(first: Floats, second: Floats) -> Floats:
    return (first[:, :, None] * second[:, None, :]).reshape(len(first), -1)


def chance_of(dice: Dice, face: Face) -> float:
    return float((dice.second if face.die == "second" else dice.first).chances[face.number - 1])


def opposite(dice: Dice, face: Face) -> Face:
    sides = len((dice.second if face.die == "second" else dice.first).weights)
    if 2 * face.number == sides + 1:
        raise InputError("The middle face of an odd die has no opposite.")
    return Face(face.die, sides + 1 - face.number)


class Path(NamedTuple):
    dice: Dice
    low: float
    high: float
    cells: Callable[[Floats], Floats]
    """The chance of each cell at each position."""
    position: Callable[[Dice], float]
    """Where some dice would be, if they are on the path."""

    def find(self, dice: Dice) -> float | None:
        """The position of these dice, or None if the path does not pass through them."""
        position = self.position(dice)
        on_path = self.low <= position <= self.high and np.allclose(
            self.cells(np.array([position]))[0], dice.chances, rtol=0, atol=1e-12
        )
        return position if on_path else None


def along_faces(dice: Dice, faces: list[Face], locked: Held) -> Path:
    """Each of these faces has the same chance, from 0 to as much as there is room for."""

    def cells(positions: Floats) -> Floats:
        return cells_of(*both_moved(dice, dict.fromkeys(faces, positions), locked))

    cells(np.zeros(1))
    numbers = {face.number for face in faces}
    held = [
        sum(die.chances[number - 1] for number in set(locked.get(name, ())) - numbers)
        for name, die in zip(DIE_NAMES, (dice.first, dice.second), strict=True)
        if faces[0].die in (name, "both")
    ]
    return Path(dice, 0, (1 - max(held)) / len(faces), cells, lambda other: chance_of(other, faces[0]))


def along_sevens(dice: Dice) -> Path:
    """Rolls per seven, with the other cells scaled in proportion."""
    sevens = np.array(dice.cell_totals) == 7
    if not sevens.any():
        raise InputError("These dice have no way to total 7.")
    fair = fair_like(dice).chances
    parts = [dice.chances * side if dice.chances[side].any() else fair * side for side in (sevens, ~sevens)]
    seven, rest = (part / part.sum() for part in parts)

    def position(other: Dice) -> float:
        chance = other.chances[sevens].sum()
        return float(1 / chance) if chance else np.inf

    return Path(dice, 2, 12, lambda rolls: np.outer(1 / rolls, seven) + np.outer(1 - 1 / rolls, rest), position)


def from_fair(dice: Dice) -> Path:
    """From fair dice at 0 to these at 1. Independent dice stay independent on the way."""
    fair = fair_like(dice)

    def blend(shares: Floats, start: Floats, end: Floats) -> Floats:
        return np.outer(1 - shares, start) + np.outer(shares, end)

    def cells(shares: Floats) -> Floats:
        if not dice.independent:
            return blend(shares, fair.chances, dice.chances)
        first = blend(shares, fair.first.chances, dice.first.chances)
        return cells_of(first, blend(shares, fair.second.chances, dice.second.chances))

    return Path(dice, 0, 1, cells, lambda other: float(other != fair))
