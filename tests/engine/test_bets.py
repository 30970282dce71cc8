"""Scripted rolls, and house terms."""

from fractions import Fraction

import pytest

from engine import Collect, InputError, bet, solve
from engine.analysis import fair_scale, house_pays
from engine.games.catalogue import CATALOGUE
from engine.games.terms import written
from engine.solver import solve_fast
from tests.helpers import FAIR, LOADED, play

FOUR_POINTS = [4, 4, 5, 5, 6, 6, 8, 8]


@pytest.mark.parametrize(
    ("name", "rolls", "last"),
    [
        ("fire", [*FOUR_POINTS, 7, 9, 7], 24),  # a come-out 7 does not end the hand
        ("fire", [*FOUR_POINTS, 9, 9, 4, 4, 10, 7], 249),
        ("fire", [*FOUR_POINTS, 9, 9, 10, 10], 999),
        ("fire", [4, 4] * 5 + [5, 7], -1),
        ("sharp-shooter", [4, 4] * 3 + [5, 7], 5),
        ("sharp-shooter", [4, 4] * 10, 299),
        ("small", [2, 3, 4, 5, 5, 11, 6], 30),
        ("tall", [8, 9, 10, 11, 12], 30),
        ("small", [7], -1),
        ("tall", [8, 8, 7], -1),  # the point was made, so this 7 is a come-out
        ("make-em-all", [2, 3, 11, 12, 7], -1),
        ("dont-pass", [12], 0),
        ("dont-pass", [2], 1),
        ("dont-pass", [4, 12, 11, 7], 1),
        ("pass", [4, 2, 3, 11, 12, 4], 1),
        ("crapless-pass", [11, 7], -1),
        ("crapless-pass", [12, 12], 1),
        ("repeater-2", [2, 2], 39),  # 40 "for" 1
        ("repeater-9", [9] * 5, 79),
        ("hard-8", [6, (4, 4)], 9),
        ("hard-8", [(5, 3)], -1),
        ("hop-2-5", [(5, 2)], 15),
        ("horn", [2], Fraction(27, 4)),
        ("world", [7], 0),
        ("c-and-e", [3], 3),
        ("different-doubles", [(1, 1), (1, 1), (2, 2), (6, 6), 7], 4),
        ("hot-roller", [(1, 3), (2, 2), (4, 1), (3, 2), 7], 5),
        ("hot-roller", [(1, 3), (3, 1), (4, 1), (3, 2), 7], -1),
        ("muggsy", [7], 2),
        ("muggsy", [6, 7], 3),
        ("muggsy", [6, 6], -1),
        ("muggsy", [11], -1),
    ],
)
def test_a_bet_pays_once_and_only_at_its_end(name, rolls, last):
    assert play(bet(name), [*rolls, *rolls, 7]) == ([0] * (len(rolls) - 1) + [last], True)


@pytest.mark.parametrize(
    ("written", "pay"), [(30, 30), ("30 to 1", 30), ("31 for 1", 30), ("7:6", Fraction(7, 6)), (1.5, Fraction(3, 2))]
)
def test_for_is_not_to(written, pay):
    assert play(bet("two", pays=written), [2]) == ([pay], True)


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_pay_can_be_changed_and_made_fair(name):
    default = CATALOGUE[name].terms["pays"].default
    usual = default if isinstance(default, dict) else {None: default}

    def make(pays):
        return bet(name, pays=pays.get(None, pays))

    factor = Fraction(fair_scale(house_pays(usual, make, LOADED, exact=False))).limit_denominator(10**12)
    assert solve_fast(make({tier: pay * factor for tier, pay in usual.items()}), LOADED).value == pytest.approx(
        0, abs=1e-9
    )
    assert bet(name, pays=written(default)) == bet(name)


def test_a_tier_left_out_of_a_pay_table_loses():
    assert play(bet("fire", pays={5: 100}), [*FOUR_POINTS, 9, 7])[0][-1] == -1
    assert solve(bet("fire", pays={3: 6, 4: 29, 5: 149, 6: 299}), FAIR).win == pytest.approx(0.044034758507)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bet("pas"), "Did you mean pass"),
        (lambda: bet("pass", bar=12), "no term"),
        (lambda: bet("pass", odds=-1), "odds"),
        (lambda: bet("dont-pass", bar=7), "barred total"),
        (lambda: bet("small", pays=0), "above zero"),
        (lambda: bet("small", pays="nan"), "finite"),
        (lambda: bet("fire", pays=24), "table such as"),
        (lambda: bet("fire", pays={7: 1}), "tier"),
        (lambda: bet("buy-4", commission="never"), "commission"),
        (lambda: Collect([]), "at least one"),
        (lambda: Collect([6, 7]), "both a target and a stop"),
        (lambda: Collect([6], lives=0), "lives"),
        (lambda: Collect([2, 3, 4, 5, 6, 8, 9, 10, 11, 12] * 3), "100,000 states"),
    ],
)
def test_bad_terms_name_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
