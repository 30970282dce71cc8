"""Every page's script, run without a browser."""

from fractions import Fraction

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from engine import Dice, Die, bet, solve
from tests.helpers import FAIR, ROLLS, ROOT
from tests.ui.hostile import BAD_WEIGHTS
from ui.scenario import fields as f
from ui.scenario.presets import DUEL_PRESETS, craps_presets
from ui.sitemap import PAGES

NO_FACES = {"totals": "1,2,3,4,5,5,5,4,3,2,1", "estimate": "60"}
SCENARIOS = {name: preset.changes for name, preset in craps_presets().items()} | {"Totals only": NO_FACES}


def ran(app):
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    assert app.title
    return app


def visit(page, **query):
    app = AppTest.from_file(ROOT / "ui" / "router.py", default_timeout=120)
    first_question = ran(app).title[0].value  # AppTest knows of no other page until the router has run
    app.switch_page(f"../pages/{page.replace('-', '_')}.py")
    app.query_params.update(query)
    del app.session_state["lab"]  # a link starts a new visit
    assert (ran(app).title[0].value == first_question) == (page == "make-em-all")
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return ran(app)


def scenario(app):
    return app.session_state["lab"].scenario


def words(app):
    return " ".join(it.value for kind in ("markdown", "caption", "info", "warning", "error") for it in app.get(kind))


@pytest.mark.parametrize("page", [page for page in PAGES if page != "duel"])
def test_every_page_with_every_preset(page):
    for name, query in SCENARIOS.items():
        assert not visit(page, **query).error, name


@pytest.mark.parametrize("page", ["duel", "what-if", "bankroll"])
def test_the_duel_with_every_preset(page):
    for name, preset in DUEL_PRESETS.items():
        assert not visit(page, bet="duel", play="duel", **preset.changes).error, name


@pytest.mark.parametrize("tool", ["map", "best", "notice"])
def test_each_what_if_tool_with_awkward_dice(tool):
    for name in ("Fair dice", "Tops", "Sicherman's dice", "Dice setter", "Totals only"):
        assert not visit("what-if", tool=tool, **SCENARIOS[name]).error, name
    assert not visit("what-if", tool=tool, bet="duel", measure="value").error


@pytest.mark.parametrize("page", PAGES)
def test_every_page_with_a_damaged_link(page):
    app = visit(page, **dict.fromkeys(f.FIELDS, "<b>%zz,,1e999") | {"second": "2,1,1,1,1,1"})
    assert "was not used" in app.error[0].value
    assert scenario(app).query == {"second": "2,1,1,1,1,1"}


def test_a_run_that_left_the_browser_before_the_new_address_arrived_keeps_the_change():
    app = press(visit("pass-line", first="2,1,1,1,1,1"), "Reset")
    app.query_params.update(first="2,1,1,1,1,1")
    assert (scenario(ran(app)).query, app.query_params) == ({}, {})


def test_an_edit_whose_callback_was_cut_short_is_still_taken(monkeypatch):
    app = visit("pass-line")
    app.text_input[0].set_value("1 2 3 4 5 6")
    with monkeypatch.context() as patch:
        patch.setattr("ui.widgets.session.change", lambda *_: st.stop())
        app.run()
    assert scenario(app).query == {}
    assert scenario(ran(app)).query == {"first": "1,2,3,4,5,6"}


def test_bad_typing_keeps_the_last_good_dice_and_what_was_typed():
    app = visit("pass-line", first="2,1,1,1,1,1")
    for typed, cause in BAD_WEIGHTS.items():
        app.text_input[0].set_value(typed)
        assert cause in ran(app).error[0].value
        assert (app.text_input[0].value, scenario(app).query) == (typed, {"first": "2,1,1,1,1,1"})
    assert not press(app, "Reset").error
    assert scenario(app).craps == FAIR


def test_the_puzzle_in_three_clicks():
    app = visit("pass-line", first="1,2,3,4,5,6")
    for label, shooter in [
        ("1 · Fair dice", Fraction(244, 495)),
        ("2 · He rigs one die to show 5", Fraction(2, 3)),
        ("3 · You load the other to hurt him most", Fraction(5, 9)),
    ]:
        assert f"exactly **{shooter}**" in words(press(app, label))
    assert "(1/6, 1/3, 1/6, 1/6, 1/6, 0)**: proven best" in words(app)


def test_flats_in_a_link_are_known_at_any_strength():
    app = visit("pass-line", first="2,5,2,2,5,2", second="2,5,2,2,5,2")
    assert (app.selectbox[0].value, app.number_input[0].value) == ("Two-five flats", 2.5)
    app.number_input[0].set_value(3.0)
    ran(app).selectbox[0].select("Six-ace flats")
    assert scenario(ran(app)).query == {"first": "3,1,1,1,1,3", "second": "3,1,1,1,1,3"}


def test_same_loading_on_both():
    loaded = Die([1, 2, 3, 4, 5, 6])
    assert scenario(press(visit("table", first="1,2,3,4,5,6"), "Same loading on both")).craps == Dice(loaded, loaded)


@pytest.mark.parametrize("page", ["make-em-all", "duel"])
def test_the_simulation_ends_inside_its_band(page):
    assert "inside the band" in words(press(visit(page), "Run the simulation"))


def test_the_best_loading_is_applied_in_one_click():
    app = press(visit("what-if", tool="best", aim="min", floor="0.05", first="0,0,0,0,1,0"), "Load these dice")
    assert solve(bet("pass"), scenario(app).craps, exact=True).win == Fraction(26, 45)


def test_wolfs_throws_become_the_current_dice():
    app = press(visit("real-dice"), "Try Wolf's 20,000 throws")
    assert "Jaynes" in words(app)
    press(app, "Use the fitted dice on every page")
    assert "An estimate from 20,000 rolls" in words(ran(app.switch_page("../pages/table.py")))


@pytest.mark.parametrize("name", ["totals-lists.txt", "faces-tally.csv", "pairs-higher-first.csv"])
def test_each_kind_of_log_reaches_the_bets(name):
    app = visit("real-dice")
    app.text_area[0].set_value((ROLLS / name).read_text())
    assert "avourable" in words(ran(app))


def test_an_ambiguous_log_is_asked_about():
    app = visit("real-dice")
    app.text_area[0].set_value("2\n5\n3\n6\n4\n4\n2")
    assert "faces of one die or totals" in ran(app).warning[0].value
    assert "Totals cannot identify" in words(press(app, "Totals of two dice"))


def test_three_ways_to_play_side_by_side():
    app = visit("bankroll", play="iron-cross,dont-pass-with-odds,place-6-and-8", rolls="60", start="300", goal="")
    assert len(app.header) == 3


def test_an_impossible_night_is_explained():
    assert "goal" in " ".join(it.value for it in visit("bankroll", goal="50").info).lower()
