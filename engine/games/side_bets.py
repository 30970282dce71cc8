"""Side bets with tiers. Each ends once, named for its count, and the pay table turns counts into cash."""

from dataclasses import dataclass

from ..rule import End, Roll, by_total, pair
from .collect import LOSE
from .craps import OFF, POINTS, puck


@dataclass(frozen=True)
class Fire:
    """Different points made before the seven-out; all six end it."""

    start = (OFF, frozenset[int]())

    @by_total
    def step(self, state: tuple[int, frozenset[int]], roll: Roll) -> tuple[int, tuple[int, frozenset[int]] | End]:
        point, made = state
        if point != OFF and roll.total == 7:
            return -1, End(len(made))
        if roll.total == point:
            made |= {point}
        return (-1, End(len(made))) if len(made) == len(POINTS) else (0, (puck(point, roll.total), made))


@dataclass(frozen=True)
class SharpShooter:
    """Points made before the seven-out; ten end it."""

    start = (OFF, 0)

    @by_total
    def step(self, state: tuple[int, int], roll: Roll) -> tuple[int, tuple[int, int] | End]:
        point, made = state
        if point != OFF and roll.total == 7:
            return -1, End(made)
        made += roll.total == point
        return (-1, End(made)) if made == 10 else (0, (puck(point, roll.total), made))


@dataclass(frozen=True)
class DifferentDoubles:
    """Different doubles before any 7; all six end it."""

    start = frozenset[int]()

    def step(self, seen: frozenset[int], roll: Roll) -> tuple[int, frozenset[int] | End]:
        first, second = pair(roll, "Different Doubles")
        if first == second:
            seen |= {first}
        return (-1, End(len(seen))) if roll.total == 7 or len(seen) == 6 else (0, seen)


_WAYS = [(low, high) for low in range(1, 7) for high in range(low, 7) if low + high in POINTS]
_BIT = {faces: 1 << place for place, way in enumerate(_WAYS) for faces in (way, way[::-1])}
_NUMBERS = [sum(_BIT[way] for way in _WAYS if sum(way) == number) for number in POINTS]
_EVERY_WAY = sum(_NUMBERS)


@dataclass(frozen=True)
class HotRoller:
    """Numbers rolled in each of the ways that ordinary dice have, before any 7. The state has a bit a way."""

    start = 0

    def step(self, seen: int, roll: Roll) -> tuple[int, int | End]:
        seen |= _BIT.get(pair(roll, "Hot Roller"), 0)
        if roll.total == 7 or seen == _EVERY_WAY:
            return -1, End(sum(seen & ways == ways for ways in _NUMBERS))
        return 0, seen


@dataclass(frozen=True)
class Muggsy:
    """A come-out 7, or a point and then a 7 at once. The state is whether a point has been set."""

    start = False

    @by_total
    def step(self, on: bool, roll: Roll) -> tuple[int, bool | End]:
        if roll.total == 7:
            return 1, End("point" if on else "come-out")
        return (0, True) if not on and roll.total in POINTS else (-1, LOSE)
