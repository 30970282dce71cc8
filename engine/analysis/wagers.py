"""How much money a game puts into action."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..dice import Dice
from ..rule import Cash, Priced, Rule, by_total, unpriced
from ..solver import build_chain, solve_fast


@dataclass(frozen=True)
class _Wagered:
    """The same game, paying on each roll the money whose bets it settles. Its value is the mean amount wagered."""

    rule: Any

    @property
    def start(self) -> Any:
        return self.rule.start

    def step(self, state: Any, roll: Any) -> tuple[Cash, Any]:
        return self.rule.wagered(state, roll), self.rule.step(state, roll)[1]


class _WageredOnTotals(_Wagered):
    @by_total
    def step(self, state: Any, roll: Any) -> tuple[Cash, Any]:
        return super().step(state, roll)


def stake(rule: Rule, dice: Dice) -> Cash:
    """What is first handed over for a game that pays only at its end: 1 for a bet, and otherwise its largest loss."""
    if isinstance(rule, Priced) and rule.pays:
        return 1
    return max([Fraction(0), *(-ending.cash for ending in build_chain(rule, dice).endings)])


def mean_wagered(rule: Rule, dice: Dice) -> float | None:
    """The money wagered in one game, odds included. None for a game that pays as it goes and does not say."""
    if hasattr(game := unpriced(rule), "wagered"):
        return solve_fast((_WageredOnTotals if hasattr(game.step, "by_total") else _Wagered)(game), dice).value
    if isinstance(rule, Priced) and rule.stakes:
        chances = solve_fast(game, dice).outcomes
        return 1 + sum(chances.get(name, 0) * float(total - 1) for name, total in rule.stakes)
    return None if build_chain(rule, dice).pays_on_the_way else float(stake(rule, dice))
