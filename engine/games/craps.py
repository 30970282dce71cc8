"""The rules of the craps table. Each names its endings; the catalogue says what they pay."""

from dataclasses import dataclass

from ..dice import CRAPS_TOTALS
from ..rule import End, Roll, by_total, pair
from .collect import LOSE, WIN

POINTS = (4, 5, 6, 8, 9, 10)
CRAPS = (2, 3, 12)
OFF = 0
"""No point is set: the next roll is a come-out."""


def made(point: int) -> str:
    return f"point {point} made"


def missed(point: int) -> str:
    return f"seven-out on {point}"


@dataclass(frozen=True)
class Line:
    """The come-out and the point, from the shooter's side. A `barred` total is a stand-off."""

    naturals: tuple[int, ...] = (7, 11)
    craps: tuple[int, ...] = CRAPS
    barred: int | None = None
    start = OFF

    @by_total
    def step(self, point: int, roll: Roll) -> tuple[int, int | End]:
        if point == OFF:
            if roll.total == self.barred:
                return 0, End("barred")
            if roll.total in self.naturals:
                return 1, End("natural")
            return (-1, End("craps")) if roll.total in self.craps else (0, roll.total)
        if roll.total == point:
            return 1, End(made(point))
        return (-1, End(missed(point))) if roll.total == 7 else (0, point)


@dataclass(frozen=True)
class Race:
    """One total before another."""

    wins: int
    loses: int
    start = None

    @by_total
    def step(self, _: None, roll: Roll) -> tuple[int, End | None]:
        if roll.total == self.wins:
            return 1, WIN
        return (-1, LOSE) if roll.total == self.loses else (0, None)


@dataclass(frozen=True)
class Hardway:
    """The double, before a 7 or the same total the easy way."""

    number: int
    start = None

    def step(self, _: None, roll: Roll) -> tuple[int, End | None]:
        first, second = pair(roll, "A hardway")
        if roll.total == self.number and first == second:
            return 1, WIN
        return (-1, LOSE) if roll.total in (7, self.number) else (0, None)


@dataclass(frozen=True)
class OneRoll:
    """Settled at once. The ending is the total."""

    start = None

    @by_total
    def step(self, _: None, roll: Roll) -> tuple[int, End]:
        return -1, End(roll.total)


@dataclass(frozen=True)
class Hop:
    """One pair on the next roll, in either order."""

    low: int
    high: int
    start = None

    def step(self, _: None, roll: Roll) -> tuple[int, End]:
        return (1, WIN) if sorted(pair(roll, "A hop")) == [self.low, self.high] else (-1, LOSE)


def puck(point: int, total: int) -> int:
    """The point after a roll that is not a seven-out."""
    if point == OFF:
        return total if total in POINTS else OFF
    return OFF if total == point else point


@dataclass(frozen=True)
class Hand:
    """A shooter's turn, which lasts until the seven-out."""

    start = OFF
    totals = CRAPS_TOTALS

    @by_total
    def step(self, point: int, roll: Roll) -> tuple[int, int | End]:
        return 0, End("seven-out") if point != OFF and roll.total == 7 else puck(point, roll.total)
