"""Where a collecting bet stands, and a game played on from there."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..games import Collect
from ..play import replay
from ..rule import End, Roll


class Position(NamedTuple):
    missing: tuple[int, ...]
    """How often each distinct target must still come."""
    lives: int

    @property
    def won(self) -> bool:
        return not any(self.missing)

    @property
    def over(self) -> bool:
        return self.won or not self.lives


def position_after(game: Collect, totals: Iterable[int]) -> Position:
    """With markers on these totals. A stop among them costs a life, but never the last."""
    come = Counter(totals)
    missing = tuple(max(0, times - come[total]) for total, times in game.needs.items())
    return Position(missing, max(1, game.lives - sum(come[stop] for stop in game.stops)))


def markers(game: Collect, position: Position) -> list[int]:
    """The totals that lead to this position. Losing sweeps them off."""
    come = [
        total
        for (total, times), left in zip(game.needs.items(), position.missing, strict=True)
        for _ in range(times - left)
    ]
    return sorted([*come, *game.stops[:1] * (game.lives - position.lives)]) if position.lives else []


def toggled(game: Collect, position: Position, total: int) -> list[int]:
    """The markers with one more on this total or, if it has room for no more, with none on it.

    A stop that would end the game sweeps them all off.
    """
    if total in game.stops and game.lives == 1:
        return []
    total = game.stops[0] if total in game.stops else total
    before = markers(game, position)
    after = markers(game, position_after(game, [*before, total]))
    return after if after != before else [other for other in before if other != total]


def remaining(game: Collect, position: Position) -> Collect:
    """What is left of a game that is not over, as a bet of its own."""
    targets = [total for total, left in zip(game.needs, position.missing, strict=True) for _ in range(left)]
    return Collect(targets, game.stops, position.lives)


def path(game: Collect, start: Position, rolls: Iterable[Roll]) -> list[Position]:
    """The start, and the position after each roll until the game ends."""
    positions = [start]
    if start.over:
        return positions
    played = replay(_Resumed(game, start), rolls)
    positions += [Position(*turn.state) for turn in played.turns if isinstance(turn.state, tuple)]
    if played.ending:
        missing, lives = positions[-1]
        positions.append(
            Position((0,) * len(missing), lives) if played.ending.result == "win" else Position(missing, 0)
        )
    return positions


@dataclass(frozen=True)
class _Resumed:
    game: Collect
    start: Position

    def step(self, state: Position, roll: Roll) -> tuple[int, tuple[tuple[int, ...], int] | End]:
        return self.game.step(state, roll)
