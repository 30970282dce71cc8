"""The best strategy, told in the script's own variables."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from statistics import multimode
from typing import Any, NamedTuple

from ..dice import Dice
from ..solver import Decision, best_strategy
from .game import Game
from .machine import State
from .situation import options, variables
from .values import CONTAINERS, shown

MAX_LISTED = 4
"""Conditions spelt out for one option. Where there are more, they are counted."""
MOSTLY = 0.5
"""The share of the cases that a rule of thumb must fit, to be told."""


class Case(NamedTuple):
    """One position in which the player may have to choose."""

    values: tuple[str, ...]
    """Of the advice's variables."""
    options: tuple[str, ...]
    chosen: int
    gains: Sequence[float]
    """The mean gain still to come after each option, with the best play from then on."""
    reached: bool
    margin: float
    """By how much the chosen option beats the next best."""


class Advice(NamedTuple):
    """What to do at one `choose` of the script."""

    line: int
    rules: list[str]
    """Such as "roll while total ≤ 20". They cover every case, reached or not, unless they say how many are left."""
    variables: tuple[str, ...]
    """Those that differ from case to case."""
    cases: list[Case]


class _Place(NamedTuple):
    """What is the same under every loading. The lists have an entry for each case, in the order of the variables."""

    line: int
    names: tuple[str, ...]
    numbers: list[int]
    values: list[tuple[str, ...]]
    options: list[tuple[str, ...]]
    whole: list[dict[str, int] | None]
    """For each variable that is always a whole number, the number of each of its texts."""
    going_on: str | None
    """The one option that does not end the game, if there is just one."""
    thumbs: dict[str, list[set[str]]]
    """Rules of thumb for picking an item of a variable, and the options that each allows."""


def _order(value: Any) -> tuple[int, Any]:
    if isinstance(value, tuple | list | set) and all(type(item) is int for item in value):
        return 1, (len(value), sorted(value) if isinstance(value, set) else list(value))
    return (0, value) if type(value) is int else (2, shown(value))


@lru_cache(maxsize=8)
def _places(game: Game, states: tuple[State, ...]) -> list[_Place]:
    machine, numbers_at, places = game.machine, defaultdict(list), []
    for number, state in enumerate(states):
        numbers_at[state[0]].append(number)
    for place, numbers in sorted(numbers_at.items()):
        known = {number: variables(machine, states[number]) for number in numbers}
        every = dict.fromkeys(name for found in known.values() for name in found)
        counts = {name: len({shown(found.get(name)) for found in known.values()}) for name in every}
        names = tuple(sorted((name for name in every if counts[name] > 1), key=counts.__getitem__))
        rows = {number: [found.get(name) for name in names] for number, found in known.items()}
        numbers.sort(key=lambda number: list(map(_order, rows[number])))
        columns = list(zip(*rows.values(), strict=True))
        whole = [{str(v): v for v in column} if {*map(type, column)} == {int} else None for column in columns]
        offered = [tuple(options(machine, states[number])) for number in numbers]
        moves = machine.after(states[numbers[0]], range(len(offered[0])))
        going_on = [option for option, (_, after) in zip(offered[0], moves, strict=True) if type(after[0]) is int]
        values = [tuple(map(shown, rows[number])) for number in numbers]
        line = machine.stops[place].step.at.line
        only, thumbs = going_on[0] if len(going_on) == 1 else None, _thumbs(names, [rows[it] for it in numbers])
        places.append(_Place(line, names, numbers, values, offered, whole, only, thumbs))
    return places


def _thumbs(names: tuple[str, ...], rows: list[list[Any]]) -> dict[str, list[set[str]]]:
    thumbs = {}
    for name, hands in zip(names, zip(*rows, strict=True), strict=True):
        if all(type(hand) in CONTAINERS and {*map(type, hand)} == {int} for hand in hands):
            thumbs[f"the largest number in {name}"] = [{str(max(hand))} for hand in hands]
            thumbs[f"the smallest number in {name}"] = [{str(min(hand))} for hand in hands]
            if any(len(set(hand)) < len(hand) for hand in hands):
                thumbs[f"a number that is commonest in {name}"] = [{*map(str, multimode(hand))} for hand in hands]
    return thumbs


def advise(game: Game, dice: Dice, exact: bool = False) -> list[Advice]:
    """The best strategy under these dice, for each `choose` that play can come to."""
    decisions = best_strategy(game, dice, exact)
    advice = []
    for place in _places(game, tuple([decision.state for decision in decisions])):
        made = [decisions[number] for number in place.numbers]
        cases = [
            Case(values, offered, decision.chosen, decision.values, decision.reached, _margin(decision))
            for values, offered, decision in zip(place.values, place.options, made, strict=True)
        ]
        advice.append(Advice(place.line, _rules(place, cases), place.names, cases))
    return advice


def _margin(decision: Decision) -> float:
    second, first = sorted(decision.values)[-2:]
    return float(first - second) if first > second else 0.0


def _rules(place: _Place, cases: list[Case]) -> list[str]:
    picks = [case.options[case.chosen] for case in cases]
    if len(set(picks)) == 1:
        return [f"always choose {picks[0]}"]
    fits = {words: sum(map(_all_best, cases, allowed)) for words, allowed in place.thumbs.items()}
    if fits and fits[words := max(fits, key=fits.__getitem__)] >= MOSTLY * len(picks) > MAX_LISTED:
        misses = len(picks) - fits[words]
        return [f"choose {words}" + f", except in {misses:,} of the {len(picks):,} positions" * (misses > 0)]
    kept = list(range(len(place.names)))
    for column in reversed(range(len(kept))):  # drop each variable that the choice does not turn on
        if _table(place, picks, fewer := [each for each in kept if each != column]):
            kept = fewer
    table = _table(place, picks, kept)
    if not table:
        return ["it depends on more than the variables show"]
    conditions = _conditions(place, kept, table)
    rules = []
    for option in dict.fromkeys([*(option for case in cases for option in case.options)]):
        if found := conditions.get(option):
            word = "while" if option == place.going_on and len(kept) == len(found) == 1 else "when"
            many = f"{found[0]}, and in {len(found) - 1:,} other cases"
            rules.append(f"{_verb(option)} {word} {many if len(found) > MAX_LISTED else '; or '.join(found)}")
    return rules


def _all_best(case: Case, options: set[str]) -> bool:
    gains, best = dict(zip(case.options, case.gains, strict=True)), case.gains[case.chosen]
    return all(math.isclose(gains.get(option, math.nan), best, rel_tol=1e-12) for option in options)


def _verb(option: str) -> str:
    return option if option[:1].islower() else f"choose {option}"


def _table(place: _Place, picks: list[str], columns: list[int]) -> dict[tuple[str, ...], str] | None:
    """The choice as a function of these variables, if it is one."""
    table: dict[tuple[str, ...], str] = {}
    for values, pick in zip(place.values, picks, strict=True):
        if table.setdefault(tuple([values[column] for column in columns]), pick) != pick:
            return None
    return table


def _conditions(place: _Place, kept: list[int], table: dict[tuple[str, ...], str]) -> dict[str, list[str]]:
    """For each option, when to take it. The whole number with the most values is told in stretches."""
    names, conditions = [place.names[column] for column in kept], defaultdict(list)
    axis = max(range(len(kept)), key=lambda at: len(place.whole[kept[at]] or ()))
    if not (number := place.whole[kept[axis]]):
        for values, pick in table.items():
            conditions[pick].append(" and ".join(map("{} = {}".format, names, values)))
        return conditions
    lines = defaultdict(list)
    for values, pick in table.items():
        lines[values[:axis] + values[axis + 1 :]].append((number[values[axis]], pick))
    name = names.pop(axis)
    for others, line in lines.items():
        line.sort()
        for pick, run in groupby(line, key=lambda entry: entry[1]):
            stretch = [value for value, _ in run]
            parts = [*map("{} = {}".format, names, others), _stretch(name, stretch, line[0][0], line[-1][0])]
            conditions[pick].append(" and ".join(filter(None, parts)))
    return conditions


def _stretch(name: str, values: list[int], least: int, most: int) -> str:
    low, high = values[0], values[-1]
    if (low, high) == (least, most):
        return ""
    if low == high:
        return f"{name} = {low}"
    return f"{name} ≤ {high}" if low == least else f"{name} ≥ {low}" if high == most else f"{low} ≤ {name} ≤ {high}"
