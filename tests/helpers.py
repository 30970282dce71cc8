"""What several test files need: reference data, seeded dice, and slow twins of the engine's clever parts."""

import json
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from engine import Dice, Die, End, Roll

ROOT = Path(__file__).parents[1]
ROLLS = Path(__file__).parent / "data" / "rolls"
REFERENCE = json.loads((Path(__file__).parent / "data" / "reference.json").read_text())

FAIR = Dice.fair()
LOADED = Dice(Die([5, 1, 2, 7, 3, 4]), Die([2, 6, 1, 3, 8, 3]))
SUBSETS = [Die(weights) for weights in product((0, 1), repeat=6) if any(weights)]


def close(expected, rel=1e-12):
    """Relatively, with no absolute allowance: tiny chances must be right too."""
    return pytest.approx(float(expected), rel=rel, abs=0)


def dice(first, second=None):
    return Dice(Die(first), Die(second or first))


def lopsided(seed, orders=12):
    """Dice whose weights span so many orders of magnitude."""
    draw = random.Random(seed)
    return Dice(*(Die([round(10 ** draw.uniform(0, orders)) for _ in range(6)]) for _ in range(2)))


def throws(these, count, seed=1):
    return random.Random(seed).choices(these.pairs, these.weights, k=count)


def total(number):
    """One way to roll this total, and never a double if there is another."""
    return Roll(min(6, number - 1), number - min(6, number - 1))


def play(rule, rolls):
    """The cash of each roll until the game ends, and whether it did. A roll may be given as its total."""
    state, cash = rule.start, []
    for roll in rolls:
        paid, state = rule.step(state, total(roll) if isinstance(roll, int) else Roll(*roll))
        cash.append(paid)
        if isinstance(state, End):
            return cash, True
    return cash, False


def pass_chance(totals):
    """The textbook closed form."""
    p = {number: totals.get(number, Fraction(0)) for number in range(2, 13)}
    return p[7] + p[11] + sum(p[n] ** 2 / (p[n] + p[7]) for n in (4, 5, 6, 8, 9, 10) if p[n])


def collect_chance(targets, totals):
    """Inclusion and exclusion, which is exact in fractions and useless in floats."""
    subsets = [(1, totals[7])]
    for target in targets:
        subsets += [(-sign, rate + totals.get(target, 0)) for sign, rate in subsets]
    return sum(sign * totals[7] / rate for sign, rate in subsets)
