"""A solution state by state: how often each is visited, what it is worth, and what to choose there."""

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..dice import Dice, Floats
from ..rule import Rule
from .building import build_chain
from .instance import NOISE, Instance
from .policy import option_values
from .precision import evaluate
from .rational import scaled_visits
from .sums import Numbers, sum_by

COUNTLESS = 1e300  # visits; more are cut to this, so that only a trap has infinitely many


class Visits(NamedTuple):
    """In one game, in the chain's order."""

    states: Numbers
    """The mean visits to each; infinite in a trap."""
    endings: Numbers
    """The chance of each."""
    never: Any
    payments: dict[Fraction, Any]
    """The mean number of times that each amount is paid on the way."""


class Values(NamedTuple):
    """From each state."""

    states: tuple[Hashable, ...]
    win: Floats
    value: Floats
    """The mean gain still to come; NaN where the game may pay for ever and may cost for ever."""


class Decision(NamedTuple):
    state: Hashable
    options: tuple[Any, ...]
    chosen: int
    values: tuple[Any, ...]
    """The mean gain still to come after each option, with the best play from then on."""
    reached: bool
    """Whether the best strategy can come here under these dice."""


def expected_visits(rule: Rule, dice: Dice, exact: bool = False) -> Visits:
    return evaluate(build_chain(rule, dice), dice, _visits, exact)


def state_values(rule: Rule, dice: Dice) -> Values:
    return evaluate(build_chain(rule, dice), dice, _values)


def best_strategy(rule: Rule, dice: Dice, exact: bool = False) -> list[Decision]:
    """What to choose in every state that has more than one option."""
    return evaluate(build_chain(rule, dice), dice, _decisions, exact)


def _plain(numbers: Numbers, instance: Instance) -> Numbers:
    return numbers if instance.number is Fraction else numbers.astype(float)


def _visits(instance: Instance) -> Visits:
    chain, scaled = instance.chain, scaled_visits(instance, 0)
    visits, system, whole, scale = scaled
    count, one = len(chain.states), instance.number(1) / scale
    states, never = _plain(visits[:count] * (one * whole), instance), _plain(np.array([scaled.never * one]), instance)
    if instance.number is not Fraction:
        states = np.minimum(states, COUNTLESS)
    if system.shut is not None:
        states[instance.system.trapped(system.shut & (visits != 0))[:count]] = math.inf
    (source, _, column), reward = instance.structure.paying
    possible = instance.weights[column] != 0
    times = states[source[possible]] * _plain(instance.weights[column[possible]], instance)
    payments: dict[Fraction, Any] = {}
    for amount, paid in zip(chain.amounts[1:], sum_by(reward[possible], times, len(chain.amounts))[1:], strict=True):
        payments[amount] = payments.get(amount, 0) + paid
    return Visits(states, _plain(visits[count:] * one, instance), never[0], payments)


def _means(instance: Instance) -> Numbers:
    worth = instance.worth
    cleared = np.where(abs(worth.value) < worth.turnover * NOISE[instance.number], instance.number(0), worth.value)
    return _plain(worth._replace(value=cleared).mean(), instance)


def _values(instance: Instance) -> Values:
    states, wins = instance.chain.states, instance.system.zeros()
    wins[len(states) :] = [instance.number(ending.result == "win") for ending in instance.chain.endings]
    win = np.minimum(instance.system.backward(wins).astype(float), 1)
    return Values(states, win[: len(states)], _means(instance)[: len(states)])


def _decisions(instance: Instance) -> list[Decision]:
    if not instance.chain.has_choices:
        return []
    choices, states = instance.structure.choices, instance.chain.states
    values = option_values(instance, _means(instance), _plain(instance.cash, instance)).tolist()
    reached = (scaled_visits(instance, 0).visits != 0)[choices.states].tolist()
    rows = zip(
        choices.states.tolist(), choices.labels, choices.first.tolist(), instance.policy.tolist(), reached, strict=True
    )
    return [
        Decision(states[state], options, taken - first, tuple(values[first : first + len(options)]), comes)
        for state, options, first, taken, comes in rows
        if len(options) > 1
    ]
