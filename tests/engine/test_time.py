"""The roll-by-roll DP and the simulator."""

import math
from collections import Counter
from itertools import product

import pytest

from engine import Collect, Dice, Duel, InputError, bet, integral, simulate, solve, win_within
from engine.games.crooked import TOPS
from engine.games.strategies import STRATEGIES
from engine.solver.timeline import timeline
from tests.helpers import FAIR, LOADED, close, dice, lopsided, play

ALL = bet("make-em-all")


def test_the_dp_against_every_sequence_of_four_rolls():
    chances, rule = Counter(), bet("pass")
    for totals in product(range(2, 13), repeat=4):
        cash, _ = play(rule, totals)
        chances[cash[-1]] += math.prod(float(LOADED.totals[total]) for total in totals)
    assert timeline(rule, LOADED, 4).at(4) == (close(chances[1]), close(chances[0]))


def test_the_cut_off_can_miss_nearly_everything():
    these = dice([1000, 1000, 1000, 1, 1, 1])
    assert win_within(ALL, these, 1000) == close(3.36e-13, 2e-3)
    assert win_within(ALL, these, 10**6) == close(solve(ALL, these).win, 1e-10)
    assert win_within(ALL, FAIR, 9) == win_within(ALL, FAIR, 0) == integral(ALL, FAIR, until=0) == 0


@pytest.mark.parametrize("rule", [ALL, bet("small"), bet("tall"), Collect([4, 10], stops=[2, 7])])
def test_the_integral_is_exact_under_every_loading(rule):
    for seed in range(40):
        assert integral(rule, lopsided(seed)) == close(solve(rule, lopsided(seed)).win)


@pytest.mark.parametrize("bad", [-1, math.nan, "soon"])
def test_bad_times_are_refused(bad):
    for call in (lambda: integral(ALL, FAIR, until=bad), lambda: win_within(ALL, FAIR, bad)):
        with pytest.raises(InputError):
            call()


@pytest.mark.parametrize(
    "rule", [ALL, bet("dont-pass", odds=2), bet("fire"), Duel(), STRATEGIES["iron-cross"].build(0)]
)
def test_simulation_lands_on_the_exact_answer(rule):
    odds, games = solve(rule, LOADED), 200_000
    run = simulate(rule, LOADED, games)
    assert abs(run.win - odds.win) <= 4 * run.win_error
    assert abs(run.value - odds.value) <= 4 * run.value_error
    assert run.value_error == close(math.sqrt(solve(rule, LOADED).variance / games), 0.15)


def test_simulation_is_seeded():
    assert simulate(ALL, FAIR, 5000, seed=3) == simulate(ALL, FAIR, 5000, seed=3)
    assert simulate(Duel(), FAIR, 5000, seed=3) != simulate(Duel(), FAIR, 5000, seed=4)


def test_simulation_never_hangs():
    assert simulate(bet("fire"), Dice(TOPS, TOPS), 1000).win == 0
    assert simulate(bet("place-6"), dice([10**9, 1, 1, 1, 1, 1]), 1000).win == pytest.approx(0.5, abs=0.06)
    with pytest.raises(InputError, match="for ever"):
        simulate(Duel(), dice([1, 0], [0, 1]), 10)
    with pytest.raises(InputError, match="too long"):
        simulate(Duel(), dice([10**9, 1], [1, 10**9]), 10)
    with pytest.raises(InputError, match="number of games"):
        simulate(ALL, FAIR, 10**12)
