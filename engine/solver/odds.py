"""The answer for one bet, read off its flow."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from ..inputs import InputError
from .chain import Chain
from .visits import Numbers, Visits

T = TypeVar("T")
U = TypeVar("U")

NUMBERS = ("win", "lose", "push", "never", "value", "mean_rolls")
HARDLY_EVER = 1e-12  # a game that ends less often than this counts as endless


@dataclass(frozen=True)
class Odds(Generic[T]):
    """Floats, Fractions or arrays. `win`, `lose`, `push` and `never` sum to 1."""

    win: T
    lose: T
    push: T
    never: T
    value: T
    """The mean net gain per unit first handed over; infinite if the game can pay for ever."""
    mean_rolls: T
    """Infinite if the game may never end."""
    outcomes: dict[Hashable, T]
    """The chance of each ending."""


def mapped(odds: Odds[T], convert: Callable[[T], U]) -> Odds[U]:
    """The same odds with every number converted."""
    outcomes = {name: convert(chance) for name, chance in odds.outcomes.items()}
    return Odds(**{name: convert(getattr(odds, name)) for name in NUMBERS}, outcomes=outcomes)


def read_odds(
    chain: Chain, events: Numbers, flow: Visits, whole: Any, number: Callable[[Fraction], Any]
) -> tuple[Odds[Any], Any]:
    """The odds, and the mean cash that moves either way. `whole` is the weight of all rolls together."""
    states = len(chain.states)
    chances = flow.visits[states:] * whole
    zero = flow.visits[0] * 0
    results = {"win": zero, "lose": zero, "push": zero}
    outcomes: dict[Hashable, Any] = {}
    value = turnover = zero
    for (name, cash, result), chance in zip(chain.endings, chances, strict=True):
        results[result] = results[result] + chance
        outcomes[name] = outcomes.get(name, zero) + chance
        share = chance * number(cash)
        value, turnover = value + share, turnover + abs(share)
    for source, _, event, cash in chain.plan.payments:
        share = flow.visits[source] * events[event] * number(cash)
        value, turnover = value + share, turnover + abs(share)

    rolls = flow.visits[:states].sum(axis=0) * whole
    if flow.recurrent_visits is not None:
        rolls = np.where(flow.never > 0, math.inf, rolls)[()]
        gains, losses = _endless(chain, events, flow.recurrent_visits, number)
        value = np.where(gains, math.inf, np.where(losses, -math.inf, value))[()]
    return Odds(**results, never=zero + flow.never, value=value, mean_rolls=rolls, outcomes=outcomes), turnover


def _endless(
    chain: Chain, events: Numbers, recurrent_visits: Numbers, number: Callable[[Fraction], Any]
) -> tuple[Any, Any]:
    """Whether some trap gains on every lap, and whether some trap loses."""
    drift, gross = np.zeros_like(recurrent_visits), np.zeros_like(recurrent_visits)
    for source, _, event, cash in chain.plan.payments:
        share = recurrent_visits[source] * events[event] * number(cash)
        drift[chain.plan.groups[source]] += share
        gross[chain.plan.groups[source]] += abs(share)
    noise = 0 if isinstance(number(Fraction(1)), Fraction) else gross / 10**14
    gains, losses = (drift > noise).any(axis=0), (drift < -noise).any(axis=0)
    if np.any(gains & losses):
        raise InputError("Under these dice the game may pay for ever or cost for ever, so it has no mean value.")
    return gains, losses
