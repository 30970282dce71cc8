"""Pays tuned to an edge."""

from fractions import Fraction
from functools import partial
from itertools import pairwise

import pytest

from engine import Collect, Dice, Duel, Game, InputError, bet, bet_names, solve
from engine.analysis import fair_scale, house_pays, own_pays, pay_tables, tune_pays
from engine.games import CATALOGUE, STRATEGIES, TOPS
from engine.solver import build_chain
from tests.helpers import FAIR, LOADED, close, play


def make(name, pays):
    return bet(name, pays=pays.get("win", pays))


def pricing(name, dice=FAIR):
    usual = CATALOGUE[name].terms["pays"].default
    return house_pays(usual if isinstance(usual, dict) else {"win": usual}, partial(make, name), dice)


def test_make_em_all_at_ten_percent():
    tuned = tune_pays(bet("make-em-all"), FAIR, edge=0.1)
    assert solve(tuned, FAIR, exact=True).value == Fraction(-1, 10)
    assert play(tuned, [2, 3, 4, 5, 6, 8, 9, 10, 11, 12])[0][-1] == pytest.approx(170.177, abs=5e-4)
    exact, above, below = pay_tables(pricing("make-em-all"), "10%")
    assert exact.pays["win"] == pytest.approx(170.177, abs=5e-4)
    assert [(it.pays["win"], round(100 * it.edge, 3)) for it in (above[0], below[0])] == [(170, 10.093), (171, 9.567)]
    assert [it.pays["win"] for it in above + below] == [170, 150, 171, 175, 200]


@pytest.mark.parametrize("edge", [0, Fraction(1, 20), Fraction(-1, 50)])
def test_every_bet_can_be_tuned_exactly(edge):
    for name in set(bet_names()) - {"hot-roller", "make-em-all"}:
        assert solve(tune_pays(bet(name), LOADED, edge), LOADED, exact=True).value == -edge, name


def test_tiers_keep_their_proportions():
    pays = {name: cash for name, cash, _ in build_chain(tune_pays(bet("fire"), FAIR, 0.05), FAIR).endings}
    assert (pays[5] / pays[4], pays[6] / pays[4]) == (Fraction(249, 24), Fraction(999, 24))


@pytest.mark.parametrize("rule", [Collect([6, 8]), STRATEGIES["iron-cross"].build(), bet("pass", odds=2)])
def test_any_rule_can_be_tuned(rule):
    tuned, before = solve(tune_pays(rule, LOADED, 0.05), LOADED), solve(rule, LOADED)
    assert (tuned.value, tuned.win, tuned.mean_rolls) == (close(-0.05), close(before.win), close(before.mean_rolls))


@pytest.mark.parametrize("name", ["lay-4", "buy-6", "horn", "fire", "sharp-shooter", "place-to-lose-5", "muggsy"])
def test_round_tables_lie_on_either_side_and_keep_their_order(name):
    usual, rule = pricing(name).pays, partial(make, name)
    exact, above, below = pay_tables(pricing(name), 0.05)
    assert solve(rule(exact.pays), FAIR).value == close(-0.05)
    assert above[0].edge >= 0.05 > below[0].edge
    for pays, edge in above + below:
        assert solve(rule(pays), FAIR).value == pytest.approx(-edge, abs=1e-14)
        assert all(min(pay.numerator, pay.denominator) <= 21 for pay in pays.values())
        for low, high in pairwise(sorted(usual, key=usual.get)):
            assert pays[low] < pays[high] if usual[low] < usual[high] else pays[low] == pays[high]


def test_a_held_tier_keeps_its_pay_and_is_never_overtaken():
    exact, above, below = pay_tables(pricing("fire"), 0.05, held=[6])
    assert {it.pays[6] for it in (exact, *above, *below)} == {999}
    exact = pay_tables(pricing("fire"), 0.4, held=[5]).exact
    assert exact.pays[4] < 24
    exact = pay_tables(pricing("fire"), -5, held=[5]).exact
    assert exact.pays[4] == exact.pays[5] == 249
    assert solve(bet("fire", pays=exact.pays), FAIR).value == close(5)


def test_round_pays_are_quoted_as_a_felt_would():
    _, above, below = pay_tables(pricing("pass"), 0.03)
    assert (above[0].pays["win"], below[0].pays["win"]) == (Fraction(19, 20), 1)


def test_a_script_is_tuned_with_its_best_strategy():
    source = (
        "d = die(6)\nx = roll(d)\nif choose('keep', 'again') == 'again':\n    pay(-1)\n    x = roll(d)\npay(-4)\nwin(x)"
    )
    game = Game(source)
    assert solve(tune_pays(game, game.dice, 0.25), game.dice).value == close(-0.25)


def test_a_table_that_meets_the_target_is_found():
    exact, above, _ = pay_tables(pricing("place-6"), 0)
    assert exact == above[0] == ({"win": Fraction(6, 5)}, 0)


def test_the_fair_pay():
    assert fair_scale(pricing("place-6")) == close(Fraction(36, 35))
    assert solve(bet("lay-4", pays=fair_scale(pricing("lay-4", LOADED)) / 2), LOADED).value == pytest.approx(0)
    assert fair_scale(pricing("eleven", Dice(TOPS, TOPS))) is None
    assert fair_scale(own_pays(Duel(), FAIR)) is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tune_pays(bet("pass"), FAIR, 0.9), "cut to nothing, the house gains 0.507"),
        (lambda: tune_pays(bet("eleven"), Dice(TOPS, TOPS), 0.1), "never"),
        (lambda: tune_pays(bet("pass"), FAIR, "lots"), "house edge"),
        (lambda: tune_pays("pass", FAIR, 0), "rule"),
        (lambda: tune_pays(STRATEGIES["place-6-and-8"].build(), Dice(TOPS, TOPS), 0), "for ever"),
        (lambda: pay_tables(pricing("lay-4"), -20), "No pays give"),
        (lambda: pay_tables(pricing("fire"), 0, held=[4, 5, 6]), "Every pay is held"),
        (lambda: pay_tables(pricing("fire"), 0, held=[3]), "no tier"),
        (lambda: pay_tables(pricing("fire"), -9, held=[5, 6]), "overtakes"),
    ],
)
def test_an_edge_out_of_reach_is_refused_by_name(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
