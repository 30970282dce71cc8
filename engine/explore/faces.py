"""Naming the faces of any dice, locking them, and moving them as the sliders do."""

import math
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..dice import MAX_SIDES, Dice, Die, Floats
from ..inputs import InputError, as_int, as_list, quoted

EVERY = "both"
"""In place of a die's name: all the dice, however many."""

Held = Mapping[str, Iterable[int]]
"""The locked faces, counted from 1, of the dice named "first", "second" and so on."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FINEST = 10**9  # the other faces keep their proportions to one part in this many, so that weights stay short


def ordinal(place: int) -> str:
    """The name of the die at this place, counted from 0."""
    if place < len(_ORDINALS):
        return _ORDINALS[place]
    number = place + 1
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


NAMES = frozenset(map(ordinal, range(100)))


def die_names(dice: Dice) -> list[str]:
    return [ordinal(place) for place in range(len(dice))]


class Face(NamedTuple):
    die: str
    """An ordinal, or `EVERY`."""
    number: int

    def __str__(self) -> str:
        return f"{self.die}-{self.number}"

    def places(self, dice: Dice) -> list[int]:
        """The dice that it is on. Refused unless they all have such a face."""
        places = [place for place, name in enumerate(die_names(dice)) if self.die in (name, EVERY)]
        if not places:
            raise InputError(f"There is no {self.die} die.")
        fewest = min(len(die.weights) for place, die in enumerate(dice) if place in places)
        if not 1 <= self.number <= fewest:
            raise InputError(f"Face {self.number} is not on a die with {fewest} sides.")
        return places

    def chance(self, dice: Dice) -> float:
        """On the first of its dice."""
        return float(list(dice)[self.places(dice)[0]].chances[self.number - 1])

    def clashes(self, other: "Face") -> bool:
        """Whether they are the same face of some die."""
        return self.number == other.number and (self.die == other.die or EVERY in (self.die, other.die))

    def opposite(self, dice: Dice) -> "Face":
        places = self.places(dice)
        sides, *others = {len(die.weights) for place, die in enumerate(dice) if place in places}
        if others:
            raise InputError("Dice of different sizes have different opposite faces. Choose one die.")
        if 2 * self.number == sides + 1:
            raise InputError("The middle face of an odd die has no opposite.")
        return Face(self.die, sides + 1 - self.number)


def read_face(text: str) -> Face:
    die, _, number = text.strip().lower().partition("-")
    if die != EVERY and die not in NAMES:
        raise InputError(f"A face is written like first-3, second-3 or both-3, not {quoted(text)}.")
    return Face(die, as_int(number, "The face", 1, MAX_SIDES))


def faces_of(dice: Dice) -> list[Face]:
    """Every face of each die, and then those that all the dice have."""
    sides = {name: len(die.weights) for name, die in zip(die_names(dice), dice, strict=True)}
    if len(sides) > 1:
        sides[EVERY] = min(sides.values())
    return [Face(name, number) for name, count in sides.items() for number in range(1, count + 1)]


def locks_of(dice: Dice, locked: Held | None) -> list[frozenset[int]]:
    """The locked faces of each die in turn."""
    names = die_names(dice)
    if not isinstance(locked, Mapping | None) or set(locked or ()) - set(names):
        raise InputError(f"The locked faces must be given by die, such as {{{names[-1]!r}: [1, 2]}}.")
    return [
        frozenset(
            as_int(face, "A locked face", 1, len(die.weights))
            for face in as_list((locked or {}).get(name, ()), "The locked faces", MAX_SIDES)
        )
        for name, die in zip(names, dice, strict=True)
    ]


def by_die(dice: Dice, faces: Collection[Face], locks: list[frozenset[int]]) -> list[dict[int, Face]]:
    """For each die, which of these faces are to be moved on it, by number. A locked face is refused."""
    moving: list[dict[int, Face]] = [{} for _ in locks]
    for face in faces:
        for place in face.places(dice):
            if face.number in moving[place]:
                raise InputError("Choose two different faces.")
            if face.number in locks[place]:
                which = f"Face {face.number} of the {ordinal(place)} die"
                raise InputError(f"{which} is locked, so it cannot move. Unlock it, or choose another face.")
            moving[place][face.number] = face
    return moving


def moved(chances: Floats, settings: Mapping[int, Floats], locked: Collection[int]) -> Floats:
    """A row for each setting: these faces as set, locked ones kept, the rest rescaled. NaN where that cannot be."""
    free = np.array([face not in settings and face not in locked for face in range(1, len(chances) + 1)])
    rows = np.tile(chances * ~free, (len(next(iter(settings.values()))), 1))
    for face, values in settings.items():
        rows[:, face - 1] = values
    left = 1 - rows.sum(axis=1, keepdims=True)
    shares = chances * free if chances[free].any() else free.astype(float)
    possible = (left > -1e-12) & (free.any() | (left < 1e-12))
    rows += np.where(left > 1e-15, left, 0) * (shares / (shares.sum() or 1))
    return np.where(possible, rows, np.nan)


def die_with(die: Die, settings: Mapping[int, Fraction], locked: Collection[int]) -> Die:
    """One row of `moved`, as a die on which the faces set and the faces locked are exact."""
    fixed = {face: die.probabilities[face - 1] for face in locked} | dict(settings)
    free = {face: weight for face, weight in enumerate(die.weights, 1) if face not in fixed}
    left, everything = 1 - sum(fixed.values()), sum(free.values())
    if left < 0 or (left and not free):
        raise InputError("No die has that loading: its faces would not add up to 1.")
    if not everything:
        free = dict.fromkeys(free, 1)
    elif everything > _FINEST * math.gcd(*free.values()):
        free = {face: -(-weight * _FINEST // everything) for face, weight in free.items()}
    chances = fixed | {face: left * Fraction(weight, sum(free.values())) for face, weight in free.items()}
    return Die([chances[face] for face in sorted(chances)], die.faces)


def evened(die: Die, locked: Collection[int] = ()) -> Die:
    """As near to fair as its locked faces allow."""
    chances = die.probabilities
    share = Fraction(1 - sum(chances[face - 1] for face in locked), len(chances) - len(locked) or 1)
    return Die([chance if face in locked else share for face, chance in enumerate(chances, 1)], die.faces)


def fair_like(dice: Dice) -> Dice:
    """Dice of the same sizes and spots, with nothing loaded."""
    if dice.faces is None:
        return Dice.from_totals(Dice.fair().totals)
    return Dice(*(Die([1] * len(spots), spots) for spots in dice.faces))


def separated(dice: Dice) -> Dice:
    """Independent dice on which each face is as likely as in this throw; fair ones if only its totals are known."""
    if dice.independent or dice.faces is None:
        return dice if dice.independent else Dice.fair()
    first, second = dice.faces
    table = np.array(dice.weights, dtype=object).reshape(len(first), len(second))
    return Dice(Die(table.sum(axis=1).tolist(), first), Die(table.sum(axis=0).tolist(), second))
