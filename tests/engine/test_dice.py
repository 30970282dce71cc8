import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Dice, Die, InputError, bet, solve
from tests.helpers import FAIR, LOADED


def test_weights_are_read_as_written():
    die = Die([0.1, "1/5", "30%", Fraction(1, 10), np.float64(0.3), 0])
    assert die.probabilities == tuple(Fraction(tenths, 10) for tenths in (1, 2, 3, 1, 3, 0))


def test_dice_with_the_same_proportions_are_equal():
    assert Die([2] * 6) == Die(["1/6"] * 6) == Die.fair(6)
    assert len({Dice(Die([3] * 6), Die.fair(6)), FAIR}) == 1


def test_always():
    assert Die.always(5).probabilities == (0, 0, 0, 0, 1, 0)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([0] * 6, "all zero"),
        ([1, -1, 1], "negative"),
        ([1, math.nan], "finite"),
        ([1, math.inf], "finite"),
        ([1, "x"], "finite number"),
        ([1, None], "must be a number"),
        ([1, True], "must be a finite number"),
        ([1, "1/0"], "divides by zero"),
        ([1, "1e999"], "too large"),
        ([1, 10**5000], "too large"),
        ([1, 10**30], "too large"),
        ([1], "sides"),
        ([1] * 101, "at most 100"),
        ("123456", "must be a list"),
        (6, "must be a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_weights_name_the_cause(weights, cause):
    with pytest.raises(InputError, match=cause):
        Die(weights)


def test_faces_must_match_the_weights():
    with pytest.raises(InputError, match="6 weights for 5 faces"):
        Die([1] * 6, faces=range(5))


@given(st.lists(st.one_of(st.integers(), st.floats(), st.text(max_size=8), st.fractions()), max_size=8))
def test_any_weights_give_a_die_or_a_message(weights):
    try:
        die = Die(weights)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert sum(die.probabilities) == 1


def test_a_table_has_the_first_die_by_row():
    table = Dice.from_table(np.outer(LOADED.first.weights, LOADED.second.weights))
    assert table.weights == LOADED.weights
    assert solve(bet("hop-1-2"), table, exact=True) == solve(bet("hop-1-2"), LOADED, exact=True)


def test_a_whole_throw_cannot_be_taken_apart():
    with pytest.raises(InputError, match="whole throw"):
        _ = Dice.from_table([[1] * 6] * 6).first


def test_ragged_tables_are_refused():
    with pytest.raises(InputError, match="same length"):
        Dice.from_table([[1, 2], [1]])


def test_totals_answer_only_the_bets_that_they_can():
    totals = Dice.from_totals(LOADED.totals)
    assert solve(bet("fire"), totals, exact=True) == solve(bet("fire"), LOADED, exact=True)
    for name in ("hard-4", "hop-2-3", "hop-1-1", "hop-5-6", "different-doubles"):
        with pytest.raises(InputError, match="needs the faces"):
            solve(bet(name), totals)


def test_craps_refuses_totals_that_it_has_no_rule_for():
    with pytest.raises(InputError, match="total of 13"):
        solve(bet("pass"), Dice.fair(8))
    never_rolled = Dice(Die([1] * 6 + [0, 0]), Die.fair(6))
    assert solve(bet("pass"), never_rolled, exact=True).win == Fraction(244, 495)
