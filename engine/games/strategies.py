"""Well-known ways to play, each built from bets of the catalogue."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..rule import Rule
from . import catalogue
from .layouts import LineAndTwoCome, LineBet
from .pricing import Multiple
from .spreads import BetMaker, Placed, spread


class Strategy(NamedTuple):
    title: str
    sentence: str
    keywords: tuple[str, ...]
    """What else players call it."""
    parts: tuple[str, ...]
    """The catalogue's bets that it is built on."""
    make: Callable[[Multiple, BetMaker], Rule]
    has_odds: bool = True

    def build(self, odds: Multiple | int = "3-4-5", bet: BetMaker = catalogue.bet) -> Rule:
        """The rule, with these odds taken or laid, at the house whose bets `bet` gives."""
        return self.make(Fraction(odds) if isinstance(odds, int) else odds, bet)


def _with_odds(title: str, sentence: str, keywords: tuple[str, ...], name: str) -> Strategy:
    return Strategy(title, sentence, keywords, (name,), lambda odds, bet: bet(name, odds=odds))


def _molly(title: str, sentence: str, keywords: tuple[str, ...], line: str, come: str, always: bool) -> Strategy:
    def make(odds: Multiple, bet: BetMaker) -> Rule:
        names = line, line if bet(come, odds=0) == catalogue.bet(come) else come  # the line's terms, or its own
        first, second = (LineBet(bet(name, odds=odds), bet(name, odds=0)) for name in names)
        return LineAndTwoCome(first, second, always)

    return Strategy(title, sentence, keywords, (line, come), make)


def _spread(title: str, bets: str, keywords: tuple[str, ...], units: dict[str, int | Fraction]) -> Strategy:
    placed = [Placed(name, Fraction(amount)) for name, amount in units.items()]
    sentence = f"{bets} while a point is on; off on the come-out."
    return Strategy(title, sentence, keywords, tuple(units), lambda _, bet: spread(placed, bet), has_odds=False)


_SIX_AND_EIGHT = {"place-6": Fraction(6, 5), "place-8": Fraction(6, 5)}

STRATEGIES = {
    "pass-with-odds": _with_odds(
        "Pass with odds", "The stake on the pass line, with odds behind each point.", ("free odds", "3-4-5"), "pass"
    ),
    "dont-pass-with-odds": _with_odds(
        "Don't pass with lay odds",
        "The stake on don't pass, with odds laid against each point.",
        ("free odds", "dark side"),
        "dont-pass",
    ),
    "pass-and-two-come": _molly(
        "Pass and two come bets",
        "The stake on the pass line and on up to two come bets, all with odds. Come odds are off on the come-out.",
        ("three-point molly", "3 point molly"),
        "pass",
        "come",
        always=False,
    ),
    "dont-pass-and-two-dont-come": _molly(
        "Don't pass and two don't come",
        "The stake on don't pass and on up to two don't-come bets, all with odds, which work on the come-out.",
        ("three-point dolly", "dark side molly"),
        "dont-pass",
        "dont-come",
        always=True,
    ),
    "place-6-and-8": _spread(
        "Place 6 and 8", "The stake on each of 6 and 8", ("six and eight",), {"place-6": 1, "place-8": 1}
    ),
    "iron-cross": _spread(
        "Iron cross",
        "The stake on the field and on 5, and 6/5 of it on each of 6 and 8,",
        ("anything but seven", "no seven"),
        {"field": 1, "place-5": 1, **_SIX_AND_EIGHT},
    ),
    "inside": _spread(
        "Inside",
        "The stake on each of 5 and 9, and 6/5 of it on each of 6 and 8,",
        ("22 inside", "44 inside", "place the inside numbers"),
        {"place-5": 1, **_SIX_AND_EIGHT, "place-9": 1},
    ),
    "across": _spread(
        "Across",
        "The stake on each of 4, 5, 9 and 10, and 6/5 of it on each of 6 and 8,",
        ("32 across", "64 across", "place all the numbers"),
        {"place-4": 1, "place-5": 1, **_SIX_AND_EIGHT, "place-9": 1, "place-10": 1},
    ),
}
