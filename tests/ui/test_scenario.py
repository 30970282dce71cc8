"""The URL, and what people type."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Die, InputError, bet, solve
from tests.helpers import LOADED
from tests.ui.hostile import BAD_WEIGHTS, QUERIES
from ui.scenario import fields as f
from ui.scenario.presets import DUEL_PRESETS, craps_presets
from ui.scenario.scenario import Scenario, loading
from ui.scenario.text import for_entry, read_die


@pytest.mark.parametrize(
    "typed",
    [
        "1,1,2,2,2,2",
        "1 1 2 2 2 2",
        "0.1, .1, 20%, 20 %, 1/5, 1 / 5",
        "[1, 1, 2, 2, 2, 2]",
        "0,1; 0,1; 0,2; 0,2; 0,2; 0,2",
    ],
)
def test_exact_entry(typed):
    assert read_die(typed) == Die([1, 1, 2, 2, 2, 2])


@given(st.lists(st.integers(0, 10**15), min_size=6, max_size=6).filter(any))
def test_what_the_entry_shows_reads_back(weights):
    assert read_die(for_entry(Die(weights))) == Die(weights)


@pytest.mark.parametrize(("typed", "cause"), BAD_WEIGHTS.items())
def test_bad_weights_in_a_link_are_named_and_the_last_good_dice_kept(typed, cause):
    scenario, problems = Scenario().changed(loading(LOADED)).salvaged({"first": typed, "second": "1,1,1,1,1,2"})
    assert (scenario.craps.first, scenario.craps.second) == (LOADED.first, Die([1, 1, 1, 1, 1, 2]))
    assert len(problems) == 1
    assert cause in problems[0]


def test_defaults_stay_out_of_the_url():
    assert Scenario().changed({name: field.default for name, field in f.FIELDS.items()}).query == {}
    assert Scenario().changed({"first": "1/6 " * 6, "utm_source": "mail"}).query == {}


def test_a_misspelt_term_is_reported():
    assert "no term" in Scenario().salvaged({"field.twelv": "3"})[1][0]


def test_one_model_of_the_throw_is_in_force():
    scenario = Scenario().changed({"first": "2,1,1,1,1,1", "sevens": "7"})
    assert solve(bet("pass"), scenario.craps, exact=True).value == Fraction(11, 630)
    assert "sevens" not in scenario.changed({"pairs": "1," * 36}).query
    assert scenario.changed({"sevens": ""}).craps.first == Die([2, 1, 1, 1, 1, 1])


def test_moving_estimated_dice_ends_the_estimate():
    fitted = Scenario().changed(loading(LOADED) | {"estimate": "60"})
    assert fitted.changed({"bet": "fire"})[f.ESTIMATE] == 60
    assert fitted.changed({"first": "1,2,3,4,5,6"})[f.ESTIMATE] is None


def test_each_preset_replaces_any_other():
    for presets in (craps_presets(), DUEL_PRESETS):
        for before in presets.values():
            for name, preset in presets.items():
                scenario = Scenario().changed(before.changes).changed(preset.changes)
                assert [it for it in presets if presets[it].in_force(scenario)] == [name]


@given(QUERIES)
def test_any_link_opens_and_what_is_kept_of_it_survives_sharing(query):
    scenario, _ = Scenario().salvaged(query)
    assert Scenario().salvaged(scenario.query) == (scenario, [])
    assert sum(scenario.craps.totals.values()) == sum(scenario.duel.totals.values()) == 1


@given(st.text("0123456789,;/%.e-+ ", max_size=30))
def test_any_typing_gives_a_die_or_a_message(typed):
    with suppress(InputError):
        assert sum(read_die(typed, 2, 20).probabilities) == 1
