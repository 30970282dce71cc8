import math
from collections import Counter
from fractions import Fraction

import pytest

from engine import Dice, Die, End, InputError, bankroll, bet, solve
from engine.games.crooked import TOPS, set_dice
from engine.games.duel import PaidDuel
from engine.games.strategies import STRATEGIES
from engine.ruin.long_run import long_run
from tests.helpers import FAIR, LOADED, close, total

PASS = bet("pass")


def test_ruin_on_the_fair_pass_line():
    night = bankroll(PASS, FAIR, start=10, stake=1, goal=20)
    assert (night.ruin, night.nights) == (pytest.approx(0.5702440992, abs=1e-10), 0)
    assert night.final == {0: close(night.ruin), 20: close(night.goal)}


def test_a_very_long_night_leaks_no_chance_and_an_endless_one_is_refused():
    assert bankroll(PASS, FAIR, start=5000, goal=10_000).ruin == 1
    with pytest.raises(InputError, match="Set a number of rolls"):
        bankroll(PASS, FAIR, start=10**6, goal=2 * 10**6)


@pytest.mark.parametrize(("start", "goal"), [(1, 2), (7, 30), (300, 310), (5, 400)])
def test_gamblers_ruin_in_closed_form(start, goal):
    odds = solve(PASS, LOADED, exact=True)
    ratio = odds.lose / odds.win
    assert bankroll(PASS, LOADED, start, 1, goal).goal == close((ratio**start - 1) / (ratio**goal - 1), 1e-10)


def by_hand(rule, these, start, stake, goal, rolls):
    """Every (money, state) in exact fractions, with no ledger and no matrix."""
    playing, final = {(start, rule.start): Fraction(1)}, Counter()
    for _ in range(rolls):
        before, playing = playing, Counter()
        for (money, state), chance in before.items():
            for number, p in these.totals.items():
                cash, after = rule.step(state, total(number))
                now, after = money + stake * cash, rule.start if isinstance(after, End) else after
                if now >= goal or now < stake * rule.at_risk(after):
                    final[now] += chance * p
                else:
                    playing[now, after] += chance * p
    for (money, _), chance in playing.items():
        final[money] += chance
    return final


@pytest.mark.parametrize("way", ["iron-cross", "place-6-and-8", "pass-and-two-come", "dont-pass-and-two-dont-come"])
def test_a_short_night_against_brute_force(way):
    rule, start, stake = STRATEGIES[way].build(Fraction(1)), Fraction(81, 100), Fraction(1, 10)
    expected = by_hand(rule, LOADED, start, stake, Fraction(12, 10), 6)
    night = bankroll(rule, LOADED, start=0.81, stake=0.1, goal=1.2, rolls=6)
    assert night.final == {money: close(chance) for money, chance in expected.items()}


@pytest.mark.parametrize("name", ["any-craps", "place-6", "horn"])
def test_the_mean_agrees_with_the_edge(name):
    odds, night = solve(bet(name), LOADED), bankroll(bet(name), LOADED, start=10_000, stake=5, rolls=150)
    assert night.mean - 10_000 == close(5 * 150 * odds.value / odds.mean_rolls, 1e-9)
    assert sum(night.final.values()) == close(1)


def test_the_mean_agrees_with_the_edge_when_play_stops_at_ruin_or_the_goal():
    odds, night = solve(bet("pass", odds=2), LOADED), bankroll(bet("pass", odds=2), LOADED, 20, 1, 45)
    assert night.mean - 20 == close(night.mean_rolls / odds.mean_rolls * odds.value, 1e-9)


@pytest.mark.parametrize(
    ("rule", "rolls"),
    [
        (STRATEGIES["pass-and-two-come"].build("3-4-5"), 80),
        (STRATEGIES["iron-cross"].build(0), None),
        (PaidDuel(Fraction(5)), 40),
    ],
)
def test_simulated_nights_agree_with_exact_ones(rule, rolls):
    exact, simulated = (bankroll(rule, LOADED, 30, 1, 60, rolls, nights=nights) for nights in (None, 30_000))
    assert (exact.nights, simulated.nights) == (0, 30_000)
    for field in ("ruin", "goal", "ahead"):
        assert abs(getattr(exact, field) - getattr(simulated, field)) < 4 * simulated.error(getattr(exact, field))
    assert abs(exact.mean - simulated.mean) < 4 * simulated.mean_error


def test_a_night_too_large_to_be_exact_is_simulated_and_says_so():
    night = bankroll(bet("place-6", pays="1.2345678"), FAIR, start=1000, rolls=50)
    assert night.nights > 0
    assert night.error(night.ahead) > 0


def test_a_night_that_never_ends():
    night = bankroll(bet("make-em-all"), Dice(TOPS, TOPS), 10, 1, 20)
    assert (night.ruin, night.goal, night.mean_rolls, night.final) == (0, 0, math.inf, {10: 1})


def test_kelly_and_the_long_run():
    assert long_run(PASS, FAIR).kelly is None
    assert long_run(PASS, FAIR).games == close((495 / 7) ** 2 - 1)
    assert long_run(PASS, Dice(Die.always(5), Die.fair(6))).kelly == close(1 / 3, 1e-10)
    assert long_run(bet("place-6"), set_dice(7)).kelly == close(Fraction(1, 12) / Fraction(7, 6), 1e-10)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Set a goal or a number of rolls"),
        ({"goal": 5}, "above the bankroll"),
        ({"goal": 20, "stake": 11}, "cannot cover"),
        ({"goal": 20, "stake": 0}, "stake"),
        ({"goal": math.nan}, "goal"),
        ({"rolls": 10**9}, "number of rolls"),
        ({"rolls": 10, "start": 10**12}, "bankroll"),
    ],
)
def test_bad_nights_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        bankroll(PASS, FAIR, **options)
