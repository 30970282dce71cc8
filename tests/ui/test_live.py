"""The views, and the messages that ask for them."""

import asyncio
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.games.strategies import STRATEGIES
from tests.helpers import SUBSETS, close, lopsided
from tests.ui.hostile import QUERIES
from ui.live.route import answer
from ui.scenario import fields as f
from ui.scenario.presets import DUEL_PRESETS, craps_presets
from ui.scenario.scenario import Scenario, loading
from ui.views.registry import VIEWS, render

NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|inf)(?![a-z])", re.IGNORECASE)


def ask(views, **query):
    return asyncio.run(answer(json.dumps({"views": views, "query": query})))


def shown(view, **query):
    return ask([view], **query)["views"][view]


def assert_drawn(scenario, views=VIEWS):
    for name in views:
        assert not NOT_A_NUMBER.search(render(name, scenario)), (name, scenario.query)


@pytest.mark.parametrize(
    ("view", "query", "expected"),
    [
        ("collect", {}, 126538525259 / 24067258815600),
        ("collect", {"collect": "own", "lives": "2"}, 4225 / 7744),
        ("pass", {"first": "0,0,0,0,1,0", "second": "1,2,1,1,1,0"}, 5 / 9),
        ("duel", {}, 5 / 2),
        ("bet", {"bet": "place-6", "sevens": "7"}, 1 / 2),
        ("night", {"start": "10", "stake": "1", "goal": "20"}, 1 / (1 + (244 / 251) ** 10)),
    ],
)
def test_headlines(view, query, expected):
    assert float(re.search(r'data-value="(.*?)"', shown(view, **query))[1]) == close(expected)


@pytest.mark.parametrize(
    ("view", "query", "words"),
    [
        ("collect", {"first": "0,1,1,1,1,1"}, "cannot roll 2"),
        ("pass", {"first": "1,0,0,0,0,0", "second": "0,0,0,0,0,1"}, "100%"),
        ("duel", {"red": "1,0,1,0", "blue": "0,1,0,1"}, "cannot tie"),
        ("bet", {"bet": "place-5", "first": "1,0,1,0,1,0", "second": "1,0,1,0,1,0"}, "never ends"),
        ("bet", {"bet": "hard-6", "totals": "1," * 11}, "faces"),
        ("collect-methods", {"first": "1000,1000,1000,1,1,1", "second": "1000,1000,1000,1,1,1"}, "warn"),
        ("collect-integrand", {"first": "1000,1000,1000,1,1,1", "second": "1000,1000,1000,1,1,1"}, "off the scale"),
        ("collect", {"collect": "own", "targets": "2,3,4,5,6,7,8,9,10,11,12", "stops": ""}, "61.22 rolls"),
        ("collect-methods", {"collect": "own", "lives": "2"}, "does not apply"),
    ],
)
def test_the_unusual_is_explained(view, query, words):
    assert words in shown(view, **query)


@pytest.mark.parametrize("preset", (craps_presets() | DUEL_PRESETS).items(), ids=lambda item: item[0])
def test_every_view_with_every_preset(preset):
    assert_drawn(Scenario().changed(preset[1].changes))


@pytest.mark.parametrize("seed", range(12))
def test_every_view_with_missing_faces_and_lopsided_weights(seed):
    first, second = (f.FIRST.write(SUBSETS[(seed * step + 3) % 63]) for step in (11, 26))
    assert_drawn(Scenario().changed({"first": first, "second": second, "red": first, "blue": second}))
    assert_drawn(Scenario().changed(loading(lopsided(seed)) | loading(lopsided(seed), "duel")))


@pytest.mark.parametrize("dice", [{}, craps_presets()["Tops"].changes], ids=["fair", "tops"])
def test_every_bet_in_every_view_of_one_bet(dice):
    for at, game in enumerate(f.GAMES):
        choices = {"bet": game, "play": game, "measure": f.MEASURE.choices[at % 3]}
        assert_drawn(Scenario().changed(dice | choices), ["bet", "bet-detail", "what-if", "which-face", "night"])


@settings(max_examples=60)
@given(QUERIES)
def test_every_view_of_whatever_a_damaged_link_leaves(query):
    assert_drawn(Scenario().salvaged(query)[0])


@pytest.mark.parametrize("play", [*STRATEGIES, "duel"])
def test_each_usual_night_follows_the_drag(play):
    assert 'data-testid="headline"' in shown("night", play=play, first="1,2,3,4,5,6")


def test_an_unknown_view_and_bad_dice_are_refused_by_name():
    assert "no view called “secrets”" in ask(["pass", "secrets"])["error"]
    assert "negative" in ask(["pass"], first="1,1,1,1,1,-1")["error"]


JSON = st.recursive(
    st.none() | st.floats() | st.text(max_size=5) | st.sampled_from(["pass", "1,2,3,4,5,6"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["views", "query", "first"]), inner),
)


@given(
    st.text()
    | st.just("[" * 30_000)
    | (JSON | st.fixed_dictionaries({"views": JSON, "query": JSON | QUERIES})).map(json.dumps)
)
def test_any_message_gets_an_answer_or_a_reason(message):
    assert list(asyncio.run(answer(message))) in (["views"], ["error"])
