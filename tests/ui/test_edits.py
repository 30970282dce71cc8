"""The one path for edits, and the actions beside the dice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, bet, solve
from tests.ui.asking import act
from ui.live.edits import commit
from ui.site import ACTIONS, BLANK

LOCKED = {"first": "2,1,1,1,1,2", "second": "2,1,1,1,1,2", "second_locked": "1"}


@pytest.mark.parametrize("game", ["pass", "duel"])
def test_each_preset_replaces_any_other(game):
    presets = BLANK.dice_set(game).presets(BLANK)
    for before in presets:
        for name in presets:
            after = BLANK.changed(act(act({}, "preset", game, before), "preset", game, name))
            assert [it for it in presets if presets[it].dice == after.dice(game)] == [name]


def test_editing_one_pair_leaves_the_others_as_they_were():
    query = act(act(act({}, "table-of-pairs"), "pair", "0", "1.5"), "pair", "7", "1.5")
    assert query["pairs"].split(",") == ["1.5", *"111111", "1.5", *"1" * 28]
    assert round(100 * solve(bet("make-em-all"), BLANK.changed(query).dice("pass")).win, 4) == 0.7053


def test_a_lock_holds_or_the_refusal_names_it():
    with pytest.raises(InputError, match="Second die, face 1 is locked"):
        act(LOCKED, "strength", "Six-ace flats", "3")
    with pytest.raises(InputError, match="Second die, face 1 is locked"):
        act(LOCKED | {"first": "1,2,3,4,5,6"}, "same-loading", "pass")
    assert act(LOCKED | {"first": "2,2,1,1,1,1"}, "same-loading", "pass")["second_locked"] == "1"
    assert act(LOCKED, "reset", "pass") == {}


def test_locks_do_not_outlive_a_resized_die():
    locked = {"red": "1,2,3,4", "red_locked": "2"}
    assert act(locked, "resize", "duel", "red", "6") == {"red": "1,1,1,1,1,1"}
    assert commit({"query": locked, "changes": {"red": "1,2,3"}})["query"] == {"red": "1,2,3"}


def test_pin_swap_and_swap_back():
    pinned = act({"first": "1,2,3,4,5,6", "bet": "fire"}, "pin")
    moved = {"sevens": "7", "bet": "fire", "pin": pinned["pin"]}
    assert act(moved, "swap") == {"first": "1,2,3,4,5,6", "bet": "fire", "pin": "sevens=7"}
    assert act(act(moved, "swap"), "swap") == moved
    assert act(act({}, "pin") | {"sevens": "7"}, "swap") == {"pin": "sevens=7"}


def test_refused_text_is_taken_once_what_it_clashed_with_is_mended():
    with pytest.raises(InputError, match="both a target and a stop"):
        commit({"query": {}, "changes": {"targets": "6,7"}})
    reply = commit({"query": {}, "changes": {"stops": "2"}, "drafts": {"targets": "6,7", "lives": "none"}})
    assert reply == {"query": {"stops": "2", "targets": "6,7"}, "settled": ["stops", "targets"]}


@settings(max_examples=150)
@given(
    st.sampled_from(list(ACTIONS)),
    st.lists(st.sampled_from(["pass", "duel", "red", "0", "3", "0.5", "", "<b>"]), max_size=3),
)
def test_any_action_gives_a_scenario_or_a_reason(action, arguments):
    try:
        query = act({}, action, *arguments)
    except InputError as error:
        assert str(error).rstrip("”").endswith((".", "?"))
    else:
        assert BLANK.changed(query).query == query
