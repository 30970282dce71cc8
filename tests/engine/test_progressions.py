from fractions import Fraction

import pytest

from engine import bankroll, bet, solve
from engine.games.progressions import PROGRESSIONS
from engine.games.strategies import STRATEGIES
from engine.ruin import long_run
from tests.engine.nights import by_hand
from tests.helpers import FAIR, LOADED, close

PASS = bet("pass")
MOVING = [name for name in PROGRESSIONS if name != "flat"]


def test_martingale_is_ruined_by_six_losses_in_a_row():
    night = bankroll(PASS, FAIR, start=630, stake=10, goal=640, progression="Martingale")
    assert (night.ruin, night.nights) == (close(Fraction(251, 495) ** 6), 0)
    assert list(night.final) == [0, 640]
    capped = bankroll(PASS, FAIR, start=630, stake=10, goal=640, progression="martingale", table_max=100)
    assert capped.ruin == pytest.approx(0.0185735, abs=5e-8)


@pytest.mark.parametrize("progression", PROGRESSIONS)
@pytest.mark.parametrize(
    ("name", "limits"),
    [("dont-pass", {}), ("field", {"table_max": 15}), ("place-6", {"chip": 1}), ("place-5", {"table_max": 18})],
)
def test_against_brute_force(progression, name, limits):
    expected = by_hand(bet(name), LOADED, 43, 5, 70, 7, 1, progression, **limits)
    night = bankroll(bet(name), LOADED, 43, 5, 70, 7, progression=progression, **limits)
    assert (night.nights, night.final) == (0, {money: close(p, 1e-9) for money, p in expected.items()})


@pytest.mark.parametrize("progression", PROGRESSIONS)
@pytest.mark.parametrize("rule", [PASS, bet("dont-pass"), bet("pass", odds=1), bet("field")])
@pytest.mark.parametrize(("goal", "rolls"), [(200, None), (None, 40)])
def test_the_mean_loss_is_the_edge_times_the_money_wagered(progression, rule, goal, rolls):
    night = bankroll(rule, FAIR, 100, 10, goal, rolls, progression=progression, table_max=60)
    assert night.nights == 0
    assert 100 - night.mean == close(long_run(rule, FAIR).house_edge * night.wagered, 1e-9)


@pytest.mark.parametrize("progression", MOVING)
@pytest.mark.parametrize("rolls", [None, 60])
def test_simulated_nights_agree_with_exact_ones(progression, rolls):
    exact, simulated = (
        bankroll(bet("place-6"), FAIR, 100, 5, 160, rolls, nights=nights, progression=progression, table_max=50, chip=1)
        for nights in (None, 10_000)
    )
    assert exact.nights == 0
    assert abs(exact.ruin - simulated.ruin) < 4 * simulated.error(exact.ruin)
    assert abs(exact.mean - simulated.mean) < 4 * simulated.mean_error
    assert simulated.wagered == close(exact.wagered, 0.04)


@pytest.mark.parametrize("way", ["place-6-and-8", "pass-and-two-come"])
def test_a_progression_on_a_game_that_pays_as_it_goes_is_simulated(way):
    rule = STRATEGIES[way].build(1)
    expected = by_hand(rule, FAIR, 30, 5, 60, 5, progression="martingale", chip=1)
    night = bankroll(rule, FAIR, 30, 5, 60, 5, progression="martingale", chip=1)
    assert night.nights > 0
    assert set(night.final) <= set(expected)
    assert all(abs(night.final.get(money, 0) - p) < 4.5 * night.error(p) for money, p in expected.items())


def test_each_pay_is_rounded_down_by_itself():
    rule = STRATEGIES["across"].build()
    expected = by_hand(rule, LOADED, 60, 4, 90, 5, chip=1)
    assert bankroll(rule, LOADED, 60, 4, 90, 5, chip=1).final == {money: close(p) for money, p in expected.items()}
    rounded = bankroll(bet("place-6"), FAIR, 100, 5, 150, chip=1)  # 5 on the 6 is then paid even money
    assert rounded.ruin == close(bankroll(bet("big-6"), FAIR, 100, 5, 150).ruin)


def test_a_long_martingale_night_is_exact():
    night = bankroll(PASS, FAIR, 200, 1, rolls=400, progression="martingale")
    assert night.nights == 0
    assert night.mean - 200 == close(solve(PASS, FAIR).value * night.wagered, 1e-9)
