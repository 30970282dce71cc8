"""What an analyst asks of one bet beyond its odds: tiers, the fair pay, edges per roll and per wager."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..dice import Dice
from ..rule import Ending, Priced
from ..solver import build_chain
from ..solver.odds import Odds
from .catalogue import entry_for, settled_terms


class Tier(NamedTuple):
    names: list[Hashable]
    cash: Fraction
    chance: float
    share: float
    """Of everything that comes back to the player, stakes included."""


def tiers(rule: Priced, dice: Dice, odds: Odds[float]) -> list[Tier]:
    """The endings, merged where they pay alike, best first."""
    stakes, alike = dict(rule.stakes), dict[Fraction, list[Ending]]()
    for ending in build_chain(rule, dice).endings:
        alike.setdefault(ending.cash, []).append(ending)
    returns = {
        cash: sum(odds.outcomes[name] * float(cash + stakes.get(name, 1)) for name, _, _ in endings)
        for cash, endings in alike.items()
    }
    everything = sum(returns.values()) or 1
    return [
        Tier(names, cash, sum(odds.outcomes[name] for name in names), returns[cash] / everything)
        for cash in sorted(alike, reverse=True)
        for names in [[ending.name for ending in alike[cash]]]
    ]


def mean_wager(rule: Priced, odds: Odds[float]) -> float:
    """The first unit, and the odds that follow it."""
    return 1 + sum(odds.outcomes.get(name, 0) * float(stake - 1) for name, stake in rule.stakes)


def value_per_roll(odds: Odds[float]) -> float:
    return odds.value / odds.mean_rolls


def value_per_decision(odds: Odds[float]) -> float:
    """Leaving out pushes, and bets that never settle."""
    return odds.value / (odds.win + odds.lose) if odds.win + odds.lose else 0.0


def fair_factor(name: str, terms: Mapping[str, object], dice: Dice, odds: Odds[float]) -> float | None:
    """What a bet's `pays` must be multiplied by for it to break even; None if no pay would do.

    The value is linear in the pay, or a ratio of linear functions where an up-front commission grows with it.
    Three exact points fix such a function, and so its zero.
    """
    values = settled_terms(name, terms)

    def value(factor: int) -> Fraction:
        pays = values["pays"]
        scaled = {tier: pay * factor for tier, pay in pays.items()} if isinstance(pays, dict) else pays * factor
        cash = {
            ending.name: ending.cash
            for ending in build_chain(entry_for(name).build(**values | {"pays": scaled}), dice).endings
        }
        return sum((Fraction(chance) * cash[ending] for ending, chance in odds.outcomes.items()), Fraction(0))

    at_0, at_1, at_2 = map(value, range(3))
    divisor = at_0 * (at_1 - at_2) + at_2 * (at_1 - at_0)
    factor = 2 * at_0 * (at_1 - at_2) / divisor if divisor else 0
    return float(factor) if 0 < factor < 10**300 else None
