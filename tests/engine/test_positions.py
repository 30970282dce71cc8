"""Odds from a position, the variance, and throws of one die or many."""

import math
from fractions import Fraction

import pytest

from engine import Collect, Dice, Die, Duel, End, InputError, bet, simulate, solve, solve_many, win_within
from engine.games import STRATEGIES
from engine.solver import expected_visits, state_values
from tests.engine.oracle import oracle
from tests.engine.test_rules import Custom, random_rule
from tests.helpers import FAIR, LOADED, close, throws, total

ALL = bet("make-em-all")


@pytest.mark.parametrize(("missing", "win"), [({2}, "1/7"), ({2, 12}, "1/28"), ({2, 3, 11, 12}, "53/4620")])
def test_make_em_all_from_a_position(missing, win):
    after = [total(number) for number in ALL.game.targets if number not in missing]
    assert solve(ALL, FAIR, exact=True, after=after).win == Fraction(win)
    assert solve(ALL, FAIR, after=after).win == close(Fraction(win))


@pytest.mark.parametrize("seed", range(20))
def test_a_position_is_the_same_rule_started_there(seed):
    rule, made = random_rule(seed), []
    state = rule.start
    for roll in throws(LOADED, 3, seed):
        if isinstance(after := rule.step(state, roll)[1], End):
            break
        state, made = after, [*made, roll]
    expected = oracle(Custom(rule.step, state), LOADED)
    if "value" in expected:
        assert {name: getattr(solve(rule, LOADED, True, after=made), name) for name in expected} == expected


@pytest.mark.parametrize("exact", [False, True])
def test_a_last_roll_that_ends_the_game_leaves_nothing_to_come(exact):
    odds = solve(bet("pass"), FAIR, exact, after=[(2, 2), (1, 3)])
    assert (odds.win, odds.lose, odds.value, odds.mean_rolls, odds.variance) == (1, 0, 0, 0, 0)
    assert sorted(odds.outcomes.values())[-2:] == [0, 1]


def test_cash_already_paid_is_not_counted():
    odds = solve(Duel(), Dice.fair(4), exact=True, after=[(1, 4)])
    assert (odds.win, odds.value, odds.mean_rolls) == (1, Fraction(5, 2), 4)


def test_a_position_that_these_dice_cannot_reach_still_has_odds():
    assert solve(bet("pass"), Dice(Die.always(5), Die.fair(6)), exact=True, after=[(2, 2)]).win == 0
    assert solve(bet("pass"), Dice.from_totals(FAIR.totals), exact=True, after=[4]).win == Fraction(1, 3)


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        ([(3, 4), (1, 1)], "Roll 2 comes after the end"),
        ([(0, 7)], "cannot be made"),
        ([(1, 2, 3)], "cannot be made"),
        ((3, 5), "cannot be made"),
        ([(1.5, 2)], "whole number"),
        ("35", "must be a list"),
    ],
)
def test_bad_rolls_are_refused(after, cause):
    with pytest.raises(InputError, match=cause):
        solve(bet("pass"), FAIR, after=after)


def test_visits_and_values_tell_the_same_story():
    odds, visits, values = solve(ALL, LOADED), expected_visits(ALL, LOADED), state_values(ALL, LOADED)
    assert (visits.states.sum(), visits.endings.sum()) == (close(odds.mean_rolls), close(1))
    assert (values.win[0], values.value[0]) == (close(odds.win), close(odds.value))


@pytest.mark.parametrize(
    ("rule", "deviation"),
    [(ALL, 10.9202), (bet("fire"), 16.4256), (bet("pass", odds="3-4-5"), 4.9156)],
)
def test_standard_deviations(rule, deviation):
    variance = solve(rule, FAIR, exact=True).variance
    assert isinstance(variance, Fraction)
    assert round(math.sqrt(variance), 4) == deviation
    assert solve(rule, FAIR).variance == close(variance)
    assert solve_many(rule, [FAIR.chances.reshape(6, 6)]).variance[0] == close(variance)


@pytest.mark.parametrize("rule", [bet("field"), Duel(), STRATEGIES["iron-cross"].build("3-4-5")])
def test_the_variance_against_the_oracle(rule):
    assert solve(rule, LOADED, exact=True).variance == oracle(rule, LOADED)["variance"]


def test_the_variance_of_a_near_certainty_keeps_its_digits():
    nearly = Dice(Die([1, 0, 10**20, 0, 0, 0]), Die.always(4))
    assert solve(bet("pass"), nearly).variance == close(solve(bet("pass"), nearly, exact=True).variance)


def test_a_game_that_pays_for_ever_has_no_finite_variance():
    odds = solve(Duel(), Dice(Die.always(1), Die([0, 1, 1, 0, 0, 0])))
    assert (odds.value, odds.variance) == (math.inf, math.inf)


def test_make_em_all_on_two_d8s():
    odds = solve(Collect([*range(2, 9), *range(10, 17)], stops=[9]), Dice.fair(8))
    assert f"{odds.win:.4%}" == "0.1554%"


@pytest.mark.parametrize("count", [1, 3, 4])
def test_any_number_of_dice(count):
    dice = Dice(*[Die([3, 1, 2], [1, 2, 4]), Die([1, 0, 5]), Die([2, 7], [0, 3]), Die([1, 1])][:count])

    def step(best, roll):
        if roll.total == best or roll[0] == 4 == max(roll):
            return roll.total - 4, End("over")
        return roll.first - 2, max(best, roll.total) % 5

    rule = Custom(step)
    expected, played = oracle(rule, dice), simulate(rule, dice, 20_000)
    assert {name: getattr(solve(rule, dice, exact=True), name) for name in expected} == expected
    assert abs(played.value - expected["value"]) < 4 * played.value_error
    assert win_within(rule, dice, 500) == close(expected["win"])
    assert len(list(dice)) == count


def test_a_rule_for_two_dice_says_so_on_one_or_three():
    for dice in (Dice(Die.fair(6)), Dice(*[Die.fair(6)] * 3)):
        with pytest.raises(InputError, match="needs two dice"):
            solve(Duel(), dice)
        with pytest.raises(InputError, match="can roll a total"):
            solve(bet("pass"), dice)
