"""The exponential-clock integral, against fractions, closed forms and the DP."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from engine import Collect, Dice, InputError, bet, integral, solve, win_within
from engine.games.crooked import TOPS
from engine.poissonisation import clocks, poisson
from engine.solver import timeline
from tests.helpers import FAIR, LOADED, REFERENCE, close, dice, lopsided

ALL = bet("make-em-all")


def test_repeats_and_lives():
    assert integral(Collect([6, 8], lives=2), FAIR) == close(Fraction(4225, 7744), 1e-14)
    assert integral(Collect([6, 8] * 3), FAIR) == close(Fraction(11796875, 348913664), 1e-14)


def test_extreme_loadings():
    for case in REFERENCE["make-em-all extremes"]:
        assert integral(ALL, dice(case["first"], case["second"])) == close(case["win"])


@pytest.mark.parametrize("seed", range(60))
def test_any_collect_on_lopsided_dice(seed):
    draw = random.Random(seed)
    totals = draw.sample(range(2, 13), 6)
    targets = [total for total in totals[: draw.randint(1, 4)] for _ in range(draw.choice([1, 1, 2, 3]))]
    rule = Collect(targets, totals[4 : 4 + draw.randint(0, 2)], draw.choice([1, 1, 2, 5]))
    these = lopsided(seed, draw.choice([1, 6, 12]))
    assert integral(rule, these) == close(solve(rule, these, exact=True).win)


@pytest.mark.parametrize(
    ("rings", "lives", "target", "stop"),
    [
        (99_999, 1, 10**5, 1),
        (20_000, 5, 100, 1),
        (900, 1, 1, 1),
        (300, 300, 1, 9),
        (316, 316, 1, 1),
        (1, 50_000, 1, 10**9),
        (40, 2, 1, 10**6),
    ],
)
def test_long_waits_against_the_negative_binomial(rings, lives, target, stop):
    total = target + stop
    if rings == 1:
        expected = -math.expm1(lives * math.log1p(-target / total))
    else:
        ways = sum(math.comb(rings - 1 + lost, lost) * Fraction(stop, total) ** lost for lost in range(lives))
        expected = ways.numerator * target**rings / (ways.denominator * total**rings)
    assert integral(Collect([6] * rings, lives=lives), Dice.from_totals({6: target, 7: stop})) == close(expected)


@pytest.mark.parametrize(
    ("moment", "by_roll", "by_time"),
    [(10, 1.4292247e-05, 2.0592791e-04), (20, 2.8474982e-03, 2.6688638e-03), (50, 5.2514905e-03, 5.2398816e-03)],
)
def test_the_methods_part_on_when_the_win_comes(moment, by_roll, by_time):
    assert win_within(ALL, FAIR, moment) == close(by_roll, 1e-7)
    assert integral(ALL, FAIR, until=moment) == close(by_time, 1e-7)


@pytest.mark.parametrize("rule", [ALL, Collect([6, 6, 8], lives=3), Collect([2, 2, 9], stops=[])])
@pytest.mark.parametrize("these", [LOADED, lopsided(3)])
def test_won_by_time_is_a_poisson_mixture_of_won_by_roll(rule, these):
    line = timeline(rule, these, 250)
    for time in (1e-6, 0.5, 25.0, 70.0):
        weights = [math.exp(n * math.log(time) - time - math.lgamma(n + 1)) for n in range(251)]
        assert integral(rule, these, until=time) == close(sum(w * line.at(n)[0] for n, w in enumerate(weights)))


def test_the_ends_of_time():
    rule = Collect([6, 6, 8], lives=2)
    assert integral(rule, FAIR, until=0) == integral(rule, FAIR, until=5e-324) == 0
    assert integral(rule, FAIR, until=1.7e308) == close(integral(rule, FAIR))


def test_when_a_total_or_the_seven_cannot_come():
    assert integral(ALL, dice([0, 1, 1, 1, 1, 1])) == integral(ALL, Dice(TOPS, TOPS)) == 0
    assert integral(Collect([2, 4, 4], lives=2), Dice(TOPS, TOPS)) == 1


def test_the_horizon_holds_its_share_of_the_wins():
    rates = clocks(ALL, lopsided(1))
    assert 0.98 < rates.area(rates.horizon(0.99)) / rates.area() < 0.999
    assert clocks(Collect([2], stops=[]), FAIR).horizon(0.99) == close(36 * math.log(100), 0.01)


def test_poisson_weights():
    assert poisson(np.arange(3), 0).tolist() == [1, 0, 0]
    assert poisson(np.arange(9000, 11000), 10_000).sum() == close(1, 1e-13)


def test_other_games_and_bad_times_are_refused():
    with pytest.raises(InputError, match="applies only"):
        integral(bet("pass"), FAIR)
    for bad in (-1, math.nan, "soon"):
        with pytest.raises(InputError, match="time"):
            integral(ALL, FAIR, until=bad)
