"""Pays and pay tables as people type them, and the bets that take odds."""

from fractions import Fraction

import pytest

from engine import InputError, bet, solve
from tests.helpers import FAIR, LOADED, play


@pytest.mark.parametrize(
    "typed",
    [
        "10/200/2000",
        "10 / 200 / 2,000",
        "10-200-2000",
        "10, 200, 2,000",
        "10,200,2000",
        "10 200 2000",
        "10:1, 200:1, 2,000:1",
        "10 to 1; 201 FOR 1; 2000-1",
        "4=10, 5=200, 6=2,000",
        "6=2,000,4=10,5=200",
        "4 = $10; 5 = $200; 6 = $2,000;",
        "4=10 5=200 6=2000",
        "4=10\n5=200\n6=2000\n",
        "4=20/2/5=200 to 1/6=2000:1",
        "{4: 10, 5: 200, 6: 2000}",
    ],
)
def test_a_pay_table_as_people_type_it(typed):
    assert bet("fire", pays=typed) == bet("fire", pays={4: 10, 5: 200, 6: 2000})


def test_letter_case_and_spacing_do_not_matter():
    assert bet("muggsy", pays="Come Out=3, POINT=4") == bet("muggsy", pays={"come-out": 3, "point": 4})
    assert bet("c-and-e", pays="Craps=8") == bet("c-and-e", pays="8/15")
    assert bet("horn", pays="31/16/16/31") == bet("horn", pays={2: 31, 3: 16, 11: 16, 12: 31})
    assert bet("buy-4", commission="On Win") == bet("buy-4", commission="on-win")
    assert bet("pass", odds="3X-4X-5X") == bet("pass", odds="3/4/5") == bet("pass", odds="3-4-5")
    assert bet("two", pays="Even money") == bet("two", pays="2-for-1") == bet("two", pays="1000e-3")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4=10, 4=200, 6=2000", "tier 4 is listed twice"),
        ({4: 10, "4": 200}, "tier 4 is listed twice"),
        ("7/30/150/300", "“7/30/150/300” has 4 pays for 3 tiers"),
        ("10,200,2,000", "has 4 pays for 3 tiers"),
        ("999/249/24", "do not rise"),
        ("4=10, 200, 6=2000", "“10, 200”"),
        ("4=, 5=200", "table such as"),
        ("10, 5=200", "table such as"),
        ("4=5=6", "table such as"),
        ("", "table such as"),
    ],
)
def test_a_slip_in_a_pay_table_is_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        bet("fire", pays=typed)


def test_a_put_bet_loses_the_same_whatever_its_odds():
    assert {solve(bet("put-6", odds=odds), FAIR, exact=True).value for odds in (0, 5, "3-4-5")} == {Fraction(-1, 11)}
    assert [play(bet("put-6", odds=5), [last])[0] for last in (6, 7)] == [[7], [-6]]  # place 6's 7 to 6


@pytest.mark.parametrize(("point", "odds_pay"), [(2, 6), (12, 6), (3, 3), (11, 3), (4, 2), (8, Fraction(6, 5))])
def test_crapless_odds_are_true_odds(point, odds_pay):
    rule = bet("crapless-pass", odds=2)
    assert (play(rule, [point, point])[0][-1], play(rule, [point, 7])[0][-1]) == (1 + 2 * odds_pay, -3)
    assert solve(rule, FAIR, exact=True).value == Fraction(-373, 6930)


def test_come_bets_are_line_bets():
    assert solve(bet("come", odds=2), LOADED) == solve(bet("pass", odds=2), LOADED)
    assert solve(bet("dont-come", bar=2), LOADED) == solve(bet("dont-pass", bar=2), LOADED)
