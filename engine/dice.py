"""Dice with exact integer weights."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from .inputs import LARGEST, MAX_DIGITS, Amount, InputError, as_fraction, as_int, as_list, quoted
from .rule import Roll

Floats = NDArray[np.float64]

MAX_SIDES = 100
MAX_SPOTS = 1000
MAX_SPREAD_DIGITS = 24  # keeps every float in the solver far from underflow
CRAPS_TOTALS = range(2, 13)


def _whole_weights(weights: Sequence[object], spread_digits: int = MAX_SPREAD_DIGITS) -> tuple[int, ...]:
    """The same proportions as integers in lowest terms."""
    numbers = [
        weight if type(weight) is int and 0 <= weight <= LARGEST else as_fraction(weight, f"Weight {place}")
        for place, weight in enumerate(weights, 1)
    ]
    if min(numbers) < 0:
        raise InputError(f"A weight cannot be negative, but one is {quoted(min(numbers))}.")
    if not any(numbers):
        raise InputError("The weights are all zero: at least one must be positive.")
    scale = math.lcm(*[number.denominator for number in numbers])
    scaled = [number.numerator * (scale // number.denominator) for number in numbers]
    common, largest = math.gcd(*scaled), max(scaled)
    if largest > min(filter(None, scaled)) * 10**spread_digits:
        raise InputError(f"One weight is too large: over 10^{spread_digits} times another. Write 0 for “never”.")
    if largest > LARGEST * common:
        raise InputError(f"The weights are too fine: as whole numbers they pass {MAX_DIGITS} digits.")
    return tuple([weight // common for weight in scaled])


def _numbered(sides: int) -> tuple[int, ...]:
    return tuple(range(1, as_int(sides, "The number of sides", 2, MAX_SIDES) + 1))


@lru_cache(maxsize=64)
def _pairs(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[Roll, ...]:
    return tuple(Roll(a, b) for a in first for b in second)


@dataclass(frozen=True, init=False)
class Die:
    """One die: a weight for each face, and the spots on it (1 to n unless `faces` says otherwise)."""

    weights: tuple[int, ...]
    faces: tuple[int, ...]

    def __init__(self, weights: Iterable[Amount], faces: Iterable[int] | None = None) -> None:
        given = as_list(weights, "A die's weights", MAX_SIDES)
        spots = _numbered(len(given))
        if faces is not None:
            spots = tuple(as_int(face, "A face", 0, MAX_SPOTS) for face in as_list(faces, "A die's faces", MAX_SIDES))
        if len(spots) != len(given):
            raise InputError(f"There are {len(given)} weights for {len(spots)} faces.")
        object.__setattr__(self, "weights", _whole_weights(given))
        object.__setattr__(self, "faces", spots)

    @classmethod
    def fair(cls, sides: int = 6) -> "Die":
        return cls([1 for _ in _numbered(sides)])

    @classmethod
    def always(cls, face: int, sides: int = 6) -> "Die":
        spots = _numbered(sides)
        shown = as_int(face, "The face", 1, len(spots))
        return cls([int(spot == shown) for spot in spots])

    @property
    def probabilities(self) -> tuple[Fraction, ...]:
        """The exact chance of each face, in face order."""
        total = sum(self.weights)
        return tuple(Fraction(weight, total) for weight in self.weights)

    @property
    def chances(self) -> Floats:
        """The probabilities as floats."""
        total = sum(self.weights)
        return np.array([weight / total for weight in self.weights])


@dataclass(frozen=True, init=False, repr=False)
class Dice:
    """A throw of two dice: a weight for each pair of faces, or only for each total."""

    weights: tuple[int, ...]
    """One for each cell: the pairs row by row, or the totals."""
    faces: tuple[tuple[int, ...], tuple[int, ...]] | None
    _totals: tuple[int, ...]
    _dice: tuple[Die, Die] | None

    def __init__(self, first: Die, second: Die) -> None:
        if not (isinstance(first, Die) and isinstance(second, Die)):
            raise InputError("Dice takes two dice, such as Dice(Die.fair(6), Die.always(5)).")
        weights = tuple([a * b for a in first.weights for b in second.weights])
        vars(self).update(weights=weights, faces=(first.faces, second.faces), _totals=(), _dice=(first, second))

    @classmethod
    def fair(cls, sides: int = 6) -> "Dice":
        return cls(Die.fair(sides), Die.fair(sides))

    @classmethod
    def from_table(cls, rows: Iterable[Iterable[Amount]]) -> "Dice":
        """Correlated throws: the weight of each pair, with the first die by row."""
        table = [as_list(row, "Each row of the table", MAX_SIDES) for row in as_list(rows, "The table", MAX_SIDES)]
        if len({len(row) for row in table}) != 1:
            raise InputError("The table needs rows that all have the same length.")
        faces = (_numbered(len(table)), _numbered(len(table[0])))
        return cls._joint([weight for row in table for weight in row], faces, ())

    @classmethod
    def from_totals(cls, weights: Mapping[int, Amount]) -> "Dice":
        """Throws of which only the totals are known."""
        if not isinstance(weights, Mapping):
            raise InputError("The totals must be a mapping from total to weight, such as {2: 1, 3: 2}.")
        given = {as_int(total, "A total", 0, 2 * MAX_SPOTS): weight for total, weight in weights.items()}
        totals = tuple(sorted({*given, *CRAPS_TOTALS}))
        return cls._joint([given.get(total, 0) for total in totals], None, totals)

    @classmethod
    def _joint(cls, weights: Sequence[object], faces: object, totals: tuple[int, ...]) -> "Dice":
        dice = object.__new__(cls)
        vars(dice).update(
            weights=_whole_weights(weights, 2 * MAX_SPREAD_DIGITS), faces=faces, _totals=totals, _dice=None
        )
        return dice

    @property
    def independent(self) -> bool:
        """Whether the throw was built from two separate dice."""
        return self._dice is not None

    @property
    def first(self) -> Die:
        return self._apart()[0]

    @property
    def second(self) -> Die:
        return self._apart()[1]

    def _apart(self) -> tuple[Die, Die]:
        if self._dice is None:
            raise InputError("These dice are given as a whole throw, so they cannot be taken one by one.")
        return self._dice

    @property
    def pairs(self) -> tuple[Roll, ...]:
        """The roll of each cell."""
        if self.faces is None:
            raise InputError("This needs the faces of each throw, but only the totals are known.")
        return _pairs(*self.faces)

    @property
    def cell_totals(self) -> tuple[int, ...]:
        return self._totals or tuple(roll.total for roll in self.pairs)

    @cached_property
    def chances(self) -> Floats:
        """The chance of each cell, as floats."""
        chances = np.array(self.weights, dtype=float) / float(sum(self.weights))
        chances.flags.writeable = False
        return chances

    @cached_property
    def totals(self) -> dict[int, Fraction]:
        """The exact chance of each total that can be rolled."""
        sums: dict[int, int] = {}
        for total, weight in zip(self.cell_totals, self.weights, strict=True):
            sums[total] = sums.get(total, 0) + weight
        everything = sum(self.weights)
        return {total: Fraction(sums[total], everything) for total in sorted(sums) if sums[total]}

    def require_totals(self, allowed: range | None) -> None:
        """Refuse these dice if they can roll a total outside the range that a rule covers."""
        if not isinstance(allowed, range):
            return
        if self.faces and sum(map(min, self.faces)) in allowed and sum(map(max, self.faces)) in allowed:
            return
        if strays := [total for total in self.totals if total not in allowed]:
            covered = f"{allowed[0]} to {allowed[-1]}"
            raise InputError(f"These dice can roll a total of {strays[0]}, but craps has rules only for {covered}.")

    def __repr__(self) -> str:
        if self._dice:
            return f"Dice{self._dice}"
        if self.faces is None:
            return f"Dice.from_totals({dict(zip(self._totals, self.weights, strict=True))})"
        width = len(self.faces[1])
        return f"Dice.from_table({[self.weights[at : at + width] for at in range(0, len(self.weights), width)]})"


def checked(dice: object) -> Dice:
    if not isinstance(dice, Dice):
        raise InputError("The dice must be a Dice, such as Dice.fair() or Dice(first, second).")
    return dice
