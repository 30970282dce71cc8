"""Well-known ways to play. Each pays as it goes and ends at the seven-out, when nothing is left standing."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..dice import CRAPS_TOTALS
from ..rule import Cash, End, Priced, Roll, Rule
from .catalogue import bet
from .craps import OFF, made, puck

SEVEN_OUT = End("seven-out")

Table = tuple[int, frozenset[int]]
"""The point, and the numbers that come bets have travelled to."""


@dataclass(frozen=True)
class Spread:
    """Bets that work on every roll while a point is on, and are off on the come-out."""

    bets: tuple[tuple[Priced, Cash], ...]
    start = OFF
    totals = CRAPS_TOTALS

    def step(self, point: int, roll: Roll) -> tuple[Cash, int | End]:
        if point == OFF:
            return 0, puck(point, roll.total)
        cash = sum(units * wager.step(wager.start, roll)[0] for wager, units in self.bets)
        return cash, SEVEN_OUT if roll.total == 7 else puck(point, roll.total)

    def at_risk(self, _: int) -> Cash:
        return sum(units for _, units in self.bets)


@dataclass(frozen=True)
class LineAndTwoCome:
    """A line bet, and a come bet of the same kind whenever the point is on and fewer than two are standing."""

    line: Priced
    on_come_out: Priced
    """The same bet as a standing come bet is settled on the come-out: without its odds, if they are off."""
    start = (OFF, frozenset[int]())
    totals = CRAPS_TOTALS

    def step(self, table: Table, roll: Roll) -> tuple[Cash, Table | End]:
        point, numbers = table
        come = self.on_come_out if point == OFF else self.line
        moves = [come.step(number, roll) for number in self._come_bets(table)]
        cash = self.line.step(point, roll)[0] + sum(cash for cash, _ in moves)
        if point != OFF and roll.total == 7:
            return cash, SEVEN_OUT
        numbers = frozenset(after for _, after in moves if not isinstance(after, End))
        return cash, (puck(point, roll.total), numbers)

    @staticmethod
    def _come_bets(table: Table) -> list[int]:
        point, numbers = table
        return [*numbers, OFF] if point != OFF and len(numbers) < 2 else [*numbers]

    def at_risk(self, table: Table) -> Cash:
        stakes = dict(self.line.stakes)
        return sum(stakes.get(made(number), 1) for number in [table[0], *self._come_bets(table)])


class Strategy(NamedTuple):
    title: str
    sentence: str
    build: Callable[[Fraction | str], Rule]
    """From the odds taken or laid."""
    has_odds: bool = True


def _spread(units: dict[str, Cash]) -> Spread:
    return Spread(tuple((bet(name), amount) for name, amount in units.items()))


STRATEGIES = {
    "pass-with-odds": Strategy(
        "Pass with odds",
        "The stake on the pass line, with odds behind each point.",
        lambda odds: bet("pass", odds=odds),
    ),
    "dont-pass-with-odds": Strategy(
        "Don't pass with lay odds",
        "The stake on don't pass, with odds laid against each point.",
        lambda odds: bet("dont-pass", odds=odds),
    ),
    "pass-and-two-come": Strategy(
        "Pass and two come bets",
        "The stake on the pass line and on up to two come bets, all with odds. Come odds are off on the come-out.",
        lambda odds: LineAndTwoCome(bet("pass", odds=odds), bet("pass")),
    ),
    "dont-pass-and-two-dont-come": Strategy(
        "Don't pass and two don't come",
        "The stake on don't pass and on up to two don't-come bets, all with odds, which work on the come-out.",
        lambda odds: LineAndTwoCome(bet("dont-pass", odds=odds), bet("dont-pass", odds=odds)),
    ),
    "place-6-and-8": Strategy(
        "Place 6 and 8",
        "The stake on each of 6 and 8 while a point is on; off on the come-out.",
        lambda _: _spread({"place-6": 1, "place-8": 1}),
        has_odds=False,
    ),
    "iron-cross": Strategy(
        "Iron cross",
        "The stake on the field and on 5, and 6/5 of it on each of 6 and 8, while a point is on; off on the come-out.",
        lambda _: _spread({"field": 1, "place-5": 1, "place-6": Fraction(6, 5), "place-8": Fraction(6, 5)}),
        has_odds=False,
    ),
}
