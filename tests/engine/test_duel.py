import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Dice, Duel, solve
from engine.games.duel import PaidDuel, winnings
from tests.helpers import close, dice

weights = st.lists(st.integers(1, 30), min_size=2, max_size=20)


def test_fair_dice():
    odds = solve(Duel(), Dice.fair(4), exact=True)
    assert (odds.value, odds.push, odds.mean_rolls) == (Fraction(5, 2), Fraction(2, 5), 4)
    assert solve(Duel(), Dice.fair(4)).variance == close(45 / 4)
    assert solve(PaidDuel(Fraction(5, 2)), Dice.fair(4), exact=True).value == 0


@given(weights, weights)
def test_the_price_is_the_mean_pay_over_the_chance_of_a_tie(red, blue):
    pay = sum(r * b * max(j - i, 0) for i, r in enumerate(red) for j, b in enumerate(blue))
    tie = sum(r * b for r, b in zip(red, blue, strict=False))
    assert solve(Duel(), dice(red, blue), exact=True).value == Fraction(pay, tie)


def test_the_distribution_has_the_solvers_mean_and_variance():
    these = dice([4, 1, 2], [1, 2, 3, 1, 5])
    chances, beyond = winnings(these, 3001)
    amounts, mean = np.arange(3001), solve(Duel(), these).value
    assert (chances.sum(), beyond) == (close(1), pytest.approx(0))
    assert amounts @ chances == close(mean)
    assert (amounts - mean) ** 2 @ chances == close(solve(Duel(), these).variance)
    grouped, beyond = winnings(these, 4, width=7)
    assert list(grouped) == [close(chances[start : start + 7].sum()) for start in range(0, 28, 7)]
    assert beyond == close(chances[28:].sum())


def test_a_rare_tie_makes_the_total_geometric():
    chances, beyond = winnings(dice([1, 0], [1, 10**6 - 1]), 3, width=10**6)
    left = math.exp(10**6 * math.log1p(-1e-6))
    assert [*chances, beyond] == pytest.approx([1 - left, left - left**2, left**2 - left**3, left**3], rel=1e-9)


def test_dice_that_cannot_tie():
    pays, never_pays = solve(Duel(), dice([1, 0], [0, 1])), solve(Duel(), dice([0, 1], [1, 0]))
    assert (pays.value, pays.never) == (math.inf, 1)
    assert (never_pays.value, never_pays.never) == (0, 1)
    assert winnings(dice([1, 0], [0, 1]), 3)[1] == 1
    assert list(winnings(dice([0, 1], [1, 0]), 3)[0]) == [1, 0, 0]
