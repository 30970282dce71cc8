"""A rule's answer over the chances of two faces."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..inputs import Amount, InputError, between
from ..rule import Rule
from ..solver import Odds, mapped
from .faces import Face, Held, by_die, die_with, locks_of
from .loadings import Loadings, affordable, finest, gains, noise

# The points along an axis, and the multiply-adds that the whole map may cost: in a drag, and at rest.
# At rest, where a point can be chosen, every size puts them on round hundredths or fortieths of the axis.
ROUGH = (6, 8, 11, 16, 21, 26), 3e6
SHARP = (6, 11, 21, 26, 41, 51, 101), 7e8


class Map(NamedTuple):
    chances: Floats
    """The values along each axis."""
    odds: Odds[Floats]
    """Indexed [y, x]; NaN where the loading is impossible."""
    gains: Floats
    """The value, with rounding error taken for 0, and NaN also where the game does not settle."""

    def break_even(self) -> Floats:
        """(pieces, 2 ends, x and y): the line on which the value is 0, by marching triangles."""
        points = np.stack([*np.meshgrid(self.chances, self.chances), self.gains], axis=-1)
        low, right, up, far = points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]
        if not ((points[..., 2] > 0).any() and (points[..., 2] < 0).any()):
            return np.empty((0, 2, 2))
        starts = np.stack([low, right, up, far, up, right], axis=2).reshape(-1, 3, 3)
        gaining = (starts[..., 2] > 0).sum(axis=1)
        starts = starts[(gaining % 3 > 0) & ~np.isnan(starts[..., 2]).any(axis=1)]
        ends = np.roll(starts, 1, axis=1)
        crossed = (starts[..., 2] > 0) != (ends[..., 2] > 0)
        starts, ends = starts[crossed], ends[crossed]
        shares = starts[:, 2:] / (starts[:, 2:] - ends[:, 2:])
        return (starts + shares * (ends - starts))[:, :2].reshape(-1, 2, 2)


class Plane:
    """The loadings reached by setting two faces, as the sliders would."""

    def __init__(self, dice: Dice, x: Face, y: Face, locked: Held | None = None) -> None:
        self.dice, self.x, self.y, self._locks = dice, x, y, locks_of(dice, locked)
        self._moving = by_die(dice, [x, y], self._locks)
        for die, faces, held in zip(dice, self._moving, self._locks, strict=True):
            if faces and len(faces) + len(held) == len(die.weights):
                raise InputError(
                    "The locked faces leave no room for these to move. Unlock one, or choose other faces."
                    if held
                    else "A map needs a face that can give way, and this die has no third one. Try the sweep."
                )

    def _loadings(self, across: Floats, up: Floats) -> Loadings:
        return Loadings.moving(self.dice, {self.x: across, self.y: up}, self._locks)

    def map(self, rule: Rule, top: float = 1, rough: bool = False) -> Map:
        """Both chances from 0 to `top`, as finely as the rule's cost allows. A `rough` map keeps up with a drag."""
        sizes, work = ROUGH if rough else SHARP
        chances = np.linspace(0, top, finest(sizes, math.sqrt(affordable(rule, self.dice, work))))
        odds = self._loadings(*(axis.ravel() for axis in np.meshgrid(chances, chances))).odds(rule)
        odds = mapped(odds, lambda numbers: numbers.reshape(len(chances), -1))
        return Map(chances, odds, gains(odds, noise(rule, self.dice)))

    def find(self, dice: Dice) -> tuple[float, float] | None:
        """Where these dice are, or None if they are not in the plane."""
        if dice.faces != self.dice.faces or not dice.independent:
            return None
        across, up = self.x.chance(dice), self.y.chance(dice)
        return (across, up) if self._loadings(np.array([across]), np.array([up])).starts_with(dice) else None

    def dice_at(self, across: Amount, up: Amount) -> Dice:
        """The dice at one point. The two faces and the locked ones are exact."""
        chances: dict[Face, Fraction] = {
            face: between(chance, "A face's chance", 0, 1) for face, chance in ((self.x, across), (self.y, up))
        }
        return Dice(
            *(
                die_with(die, {number: chances[face] for number, face in faces.items()}, held) if faces else die
                for die, faces, held in zip(self.dice, self._moving, self._locks, strict=True)
            )
        )
