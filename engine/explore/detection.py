"""How many rolls a chi-square test needs to see a loading."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
import scipy

from ..dice import Dice, Die, Floats
from ..inputs import InputError, between
from ..progress import checkpoint
from .faces import fair_like

LARGE_COUNT = 30  # the large-sample formula is trusted once every cell expects this many
TRIALS = 20_000

Chances = tuple[Fraction, ...]


def chi_square(counts: np.ndarray, fair: Floats) -> Floats:
    """Pearson's statistic along the last axis."""
    expected = counts.sum(axis=-1, keepdims=True) * fair
    return ((counts - expected) ** 2 / expected).sum(axis=-1)


@dataclass(frozen=True)
class ChiSquareTest:
    """A chi-square test against fair. With several dice, each is thrown every roll and their statistics add."""

    actual: tuple[Chances, ...]
    fair: tuple[Chances, ...]

    @classmethod
    def of_faces(cls, *dice: Die) -> "ChiSquareTest":
        shown = [_by_label(die.faces, die.probabilities) for die in dice]
        even = [_by_label(die.faces, Die.fair(len(die.faces)).probabilities) for die in dice]
        return cls(tuple(shown), tuple(even))

    @classmethod
    def of_totals(cls, dice: Dice, against: Dice | None = None) -> "ChiSquareTest":
        """Against the totals of some honest dice, if those can roll all that these do; else these dice unloaded."""
        fair = (
            against if against is not None and dice.totals.keys() <= against.totals.keys() else fair_like(dice)
        ).totals
        return cls((tuple(dice.totals.get(total, Fraction(0)) for total in fair),), (tuple(fair.values()),))

    @classmethod
    def of_pairs(cls, dice: Dice) -> "ChiSquareTest":
        whole = sum(dice.weights)
        actual = tuple(Fraction(weight, whole) for weight in dice.weights)
        return cls((actual,), ((Fraction(1, len(actual)),) * len(actual),))

    @property
    def distance(self) -> float:
        """What each roll adds to the statistic, on average, beyond chance."""
        cells = zip(sum(self.actual, ()), sum(self.fair, ()), strict=True)
        return float(sum((actual - fair) ** 2 / fair for actual, fair in cells))

    @property
    def dof(self) -> int:
        return sum(len(cells) - 1 for cells in self.fair)

    @property
    def large(self) -> int:
        """The number of rolls from which the large-sample formula is used; below it, seeded simulation."""
        return math.ceil(LARGE_COUNT / min(map(min, self.fair)))

    def power(self, rolls: int, alpha: float) -> float:
        """The chance that the test rejects fairness after this many rolls."""
        if rolls >= self.large:
            return _formula_power(rolls * self.distance, self.dof, alpha)
        return float((_simulated(self.actual, self.fair, rolls, 1) > _critical(self.fair, rolls, alpha)).mean())

    def rolls_needed(self, power: float, alpha: float) -> float:
        """A whole number, or infinity if the test can never see this loading."""
        if not self.distance:
            return math.inf
        rolls = math.ceil(_noncentrality(self.dof, power, alpha) / self.distance)
        if rolls >= self.large:
            return rolls
        most = min(self.large, 4 * rolls + 20)
        return 1 + bisect_left(range(1, most), True, key=lambda rolls: self.power(rolls, alpha) >= power)

    def power_curve(self, power: float, alpha: float) -> tuple[float, dict[int, float]]:
        """The rolls needed, and the power at counts of rolls around that."""
        needed, curve = self.rolls_needed(power, alpha), {}
        if math.isfinite(needed):
            counts = sorted({int(needed), *map(math.ceil, np.geomspace(max(1, needed / 30), 4 * needed, 24))})
            for done, rolls in enumerate(counts, 1):
                curve[rolls] = self.power(rolls, alpha)
                checkpoint(done / len(counts))
        return needed, curve


def _by_label(faces: Sequence[int], chances: Chances) -> Chances:
    """Faces with the same spots cannot be told apart."""
    pairs = list(zip(faces, chances, strict=True))
    return tuple(sum((p for face, p in pairs if face == spots), Fraction(0)) for spots in sorted(set(faces)))


def _formula_power(shift: float, dof: int, alpha: float) -> float:
    critical = scipy.special.chdtri(dof, alpha)
    return 1 - float(scipy.special.chndtr(critical, dof, min(shift, 1e5)))


def _noncentrality(dof: int, power: float, alpha: float) -> float:
    """The rolls × distance at which a large-sample test has this power."""
    return float(scipy.optimize.brentq(lambda shift: _formula_power(shift, dof, alpha) - power, 0, 1e4))


def _simulated(actual: tuple[Chances, ...], fair: tuple[Chances, ...], rolls: int, seed: int) -> Floats:
    random = np.random.default_rng(seed)
    statistics = np.zeros(TRIALS)
    for shown, even in zip(actual, fair, strict=True):
        checkpoint()
        counts = random.multinomial(rolls, np.array(shown, dtype=float), TRIALS)
        statistics += chi_square(counts, np.array(even, dtype=float))
    return statistics


@lru_cache(maxsize=4096)
def _critical(fair: tuple[Chances, ...], rolls: int, alpha: float) -> float:
    """The statistic that fair dice exceed no more than `alpha` of the time."""
    return float(np.quantile(_simulated(fair, fair, rolls, 2), 1 - alpha, method="higher")) + 1e-9


def read_levels(power: object, alpha: object) -> tuple[float, float]:
    level = between(alpha, "The significance level", Fraction(1, 1000), Fraction(1, 2))
    wanted = between(power, "The power", Fraction(1, 100), Fraction(999, 1000))
    if wanted <= level:
        raise InputError("The power must be above the significance level.")
    return float(wanted), float(level)


def rolls_to_detect(die: Die, power: float = 0.8, alpha: float = 0.05) -> float:
    """Throws until a chi-square test of the faces sees the loading: a whole number, or infinity for a fair die."""
    if not isinstance(die, Die):
        raise InputError("rolls_to_detect takes one Die, such as Die([2, 3, 3, 3, 3, 4]).")
    return ChiSquareTest.of_faces(die).rolls_needed(*read_levels(power, alpha))
