import math
import random
import tracemalloc
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.peers import in_icepool
from engine import Collect, Dice, Die, Duel, InputError, bet, bet_names, solve, solve_many
from engine.games.craps import Hand
from engine.games.crooked import SICHERMAN, TOPS, WOLF
from engine.games.strategies import STRATEGIES
from engine.solver import BatchSolver, build_chain
from engine.solver.odds import NUMBERS
from tests.helpers import FAIR, LOADED, SUBSETS, close, collect_chance, dice, lopsided, pass_chance

RULES = {name: bet(name) for name in bet_names()}
RULES |= {name: way.build("3-4-5") for name, way in STRATEGIES.items()}
RULES |= {"duel": Duel(), "hand": Hand(), "own": Collect([6, 6, 8], [2, 7], lives=2)}
weights = st.lists(st.integers(0, 40), min_size=6, max_size=6).filter(any)


SLOW_IN_FRACTIONS = {name for name in STRATEGIES if "two" in name}  # one cycle of some 150 states


def assert_sound(rule, these):
    odds = solve(rule, these)
    assert odds.win + odds.lose + odds.push + odds.never == close(1), these
    assert not math.isnan(odds.value), these
    assert odds.mean_rolls > 0.999, these


def assert_floats_match_fractions(rule, these):
    floats, fractions = solve(rule, these), solve(rule, these, exact=True)
    assert fractions.win + fractions.lose + fractions.push + fractions.never == 1
    for field in NUMBERS:
        assert getattr(floats, field) == close(getattr(fractions, field)), (field, these)
    for ending, chance in fractions.outcomes.items():
        assert floats.outcomes[ending] == close(chance), (ending, these)


@pytest.mark.parametrize("name", RULES)
def test_dice_with_faces_missing(name, request):
    pairs = list(product(SUBSETS, repeat=2))
    if not request.config.getoption("--all-subsets"):
        pairs = random.Random(name).sample(pairs, 4 if name == "hot-roller" else 20)
    check = assert_sound if name in SLOW_IN_FRACTIONS else assert_floats_match_fractions
    for first, second in pairs:
        check(RULES[name], Dice(first, second))


@pytest.mark.parametrize("name", RULES)
def test_weights_across_twelve_orders_of_magnitude(name):
    check = assert_sound if name in {*SLOW_IN_FRACTIONS, "hot-roller"} else assert_floats_match_fractions
    for seed in range(2 if len(build_chain(RULES[name], FAIR).states) > 100 else 6):
        check(RULES[name], lopsided(f"{name}{seed}"))


@pytest.mark.parametrize(("name", "weight"), [("hot-roller", 10**12), ("pass-and-two-come", 1)])
def test_the_largest_rules_in_fractions(name, weight):
    assert_floats_match_fractions(RULES[name], dice([1, weight, 1, 1, 1, 1]))


@pytest.mark.parametrize("like", [FAIR, SICHERMAN])
def test_rules_solved_together_are_worth_what_each_is_alone(like):
    rules = {name: bet(name) for name in bet_names()} | {"paying": RULES["iron-cross"]}
    together, pick = BatchSolver(rules, like), random.Random(1).choice
    for rough in [like, lopsided(1), *(Dice(pick(SUBSETS), pick(SUBSETS)) for _ in range(12))]:
        these = Dice(Die(rough.first.weights, like.first.faces), Die(rough.second.weights, like.second.faces))
        worth = together.worth(these)
        for name, rule in rules.items():
            alone = solve(rule, these)
            assert worth[name] == pytest.approx((alone.value, 1 - alone.never), rel=1e-12, abs=1e-13), name


@given(weights, weights)
def test_the_pass_line_against_its_closed_form(first, second):
    these = dice(first, second)
    assert solve(bet("pass"), these, exact=True).win == pass_chance(these.totals)


@pytest.mark.parametrize("seed", range(3))
def test_make_em_all_against_inclusion_and_exclusion(seed):
    these, rule = lopsided(seed, orders=2), bet("make-em-all")
    assert solve(rule, these, exact=True).win == collect_chance(rule.game.targets, these.totals)


@pytest.mark.parametrize("targets", [[2, 3, 4, 5, 6], [8, 9, 10, 11, 12], [2, 6, 8, 12]])
def test_collections_against_icepool(targets):
    theirs = in_icepool.collect(targets, in_icepool.throw(LOADED.first.weights, LOADED.second.weights))
    assert solve(Collect(targets), LOADED, exact=True).win == theirs


def test_a_value_near_break_even_keeps_its_digits():
    assert_floats_match_fractions(bet("pass", pays=Fraction(251, 244) + Fraction(1, 10**30)), FAIR)
    assert solve(bet("pass", pays="251/244"), FAIR).value == 0


def test_never_ending_is_an_outcome():
    odds = solve(bet("make-em-all"), Dice(TOPS, TOPS))
    assert (odds.win, odds.lose, odds.never, odds.value, odds.mean_rolls) == (0, 0, 1, 0, math.inf)
    in_a_cycle = solve(bet("fire"), Dice(TOPS, TOPS), exact=True)
    assert (in_a_cycle.never, in_a_cycle.value) == (1, 0)


def test_a_pay_table_shares_its_games_chain():
    assert build_chain(bet("fire", pays={6: 5}), FAIR).structure is build_chain(bet("fire"), LOADED).structure


def test_a_fraction_too_long_to_work_out_is_refused():
    with pytest.raises(InputError, match="digits"):
        solve(bet("hot-roller"), WOLF, exact=True)


@pytest.mark.parametrize("name", ["pass", "make-em-all", "fire", "hard-8", "duel", "iron-cross"])
def test_a_batch_agrees_with_one_by_one(name):
    each = [*map(lopsided, range(5)), Dice(TOPS, TOPS), dice([1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0]), FAIR]
    batch = solve_many(RULES[name], [these.chances.reshape(6, 6) for these in each] * 20)
    alone = [solve(RULES[name], these) for these in each] * 20
    for field in NUMBERS:
        singly = [getattr(odds, field) for odds in alone]
        np.testing.assert_allclose(getattr(batch, field), singly, rtol=1e-11, atol=1e-14 * (field == "value"))


@pytest.mark.parametrize(
    "tables", [np.ones((6, 6)), np.zeros((1, 6, 6)), -np.ones((1, 6, 6)), np.full((1, 6, 6), np.nan), "x"]
)
def test_bad_batches_are_refused(tables):
    with pytest.raises(InputError, match=r"(?i)table"):
        solve_many(bet("pass"), tables)


def test_an_empty_batch():
    assert solve_many(bet("pass"), np.empty((0, 6, 6))).win.shape == (0,)


def test_a_batch_needs_little_more_memory_than_its_answers():
    tables = np.ones((20_000, 6, 6))
    solve(bet("make-em-all"), Dice(Die.fair(6), Die.fair(6)))
    tracemalloc.start()
    solve_many(bet("make-em-all"), tables)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # all at once would take 160 MB for the visits alone
