"""Pouring probability through a chain, stage by stage, without one subtraction.

A state's self-loop is dropped by dividing by the sum of its exits, and a cycle is opened by eliminating its
states the same way: the method of Grassmann, Taksar and Heyman (1985). With only sums, products and
quotients of non-negative numbers, floats keep their relative accuracy however lopsided the dice are.

The same code runs on floats, Decimals, Fractions and integers, and on a last axis of many loadings.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .plan import Plan

Numbers = NDArray[Any]


class Visits(NamedTuple):
    visits: Numbers
    """The mean number of rolls made from each state, or the chance of each ending, over the weight of all rolls."""
    never: Any
    """The chance of being caught where no roll leads out."""
    recurrent_visits: Numbers | None
    """Where that happens: the visits of one lap of each trap, weighted by the chance of falling in."""


def expected_visits(
    plan: Plan, events: Numbers, initial_mass: Numbers, divide: Callable[..., Numbers] = np.true_divide
) -> Visits:
    """Where the mass `initial_mass` into each node goes, given the weight of each event. Overwrites `initial_mass`."""
    visits, exits = initial_mass, events.take(plan.exits, axis=0)
    never: Any = 0
    recurrent_visits = None
    all_open = exits.all()
    for nodes, sources, arrivals, within in plan.stages:
        inflow = visits.take(sources, axis=0)
        inflow *= events.take(arrivals, axis=0)
        inflow = np.add.reduce(inflow)
        inflow += visits[nodes]
        if within is None and all_open:
            divide(inflow, exits[nodes], out=visits[nodes])
            continue
        if within is None:
            visits[nodes], caught = _leave(inflow, exits[nodes], divide)
            lap = caught
        else:
            visits[nodes], caught, lap = _gth_eliminate(inflow, exits[nodes], events.take(within, axis=0))
        if caught.any():
            never = never + caught.sum(axis=0)
            recurrent_visits = np.zeros_like(visits) if recurrent_visits is None else recurrent_visits
            recurrent_visits[nodes] = lap
    return Visits(visits, never, recurrent_visits)


def _leave(inflow: Numbers, exits: Numbers, divide: Callable[..., Numbers]) -> tuple[Numbers, Numbers]:
    """The visits to states that can be left, and the mass caught in those that cannot."""
    shut = exits == 0
    return np.where(shut, 0, divide(inflow, np.where(shut, 1, exits))), np.where(shut, inflow, 0)


def _gth_eliminate(inflow: Numbers, exits: Numbers, within: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """Visits, caught mass and laps for cycles of one size. `within[i, j]` leads from member i to member j."""
    size, shape = len(within), inflow.shape
    inflow, exits = inflow.reshape(within.shape[1:]), exits.reshape(within.shape[1:]).copy()
    pivots = np.empty_like(exits)
    for last in reversed(range(size)):
        pivots[last] = exits[last] + within[last, :last].sum(axis=0)
        shut = pivots[last] == 0
        divisor = np.where(shut, 1, pivots[last])
        onward = within[last, :last] / divisor
        within[:last, :last] += within[:last, last, None] * onward
        exits[:last] += within[:last, last] * np.where(shut, 1, exits[last] / divisor)
        inflow[:last] += inflow[last] * onward

    visits, caught, lap = np.zeros_like(inflow), np.zeros_like(inflow), np.zeros_like(inflow)
    trapped = not pivots.all()
    for member in range(size):
        arriving = inflow[member] + (visits[:member] * within[:member, member]).sum(axis=0)
        visits[member], caught[member] = _leave(arriving, pivots[member], np.true_divide)
        if trapped:
            circling = (lap[:member] * within[:member, member]).sum(axis=0)
            lap[member] = caught[member] + _leave(circling, pivots[member], np.true_divide)[0]
    return visits.reshape(shape), caught.reshape(shape), lap.reshape(shape)


def from_start(plan: Plan, events: Numbers, mass: Any = 1, divide: Callable[..., Numbers] = np.true_divide) -> Visits:
    """The flow of one game."""
    initial_mass = np.zeros((len(plan.exits), *events.shape[1:]), dtype=events.dtype)
    initial_mass[0] = mass
    return expected_visits(plan, events, initial_mass, divide)
