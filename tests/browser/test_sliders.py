"""Dragging, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from engine import Duel, bankroll, bet, solve
from scripts.driving import Server, grab, point_at, settle, slider
from tests.browser.looking import (
    chances,
    click,
    drag,
    headline,
    move,
    on_the_sliders,
    press_keys,
    query,
    type_in,
    wait_for_headline,
)
from tests.helpers import close, dice

FACE = "First die, face 3"
PASS = bet("pass")
ANSWERS = {
    "/": lambda page: solve(bet("make-em-all"), on_the_sliders(page)).win,
    "/pass-line": lambda page: solve(PASS, on_the_sliders(page)).win,
    "/duel": lambda page: solve(Duel(), on_the_sliders(page, ("Red", "Blue"))).value,
    "/table?bet=fire": lambda page: solve(bet("fire"), on_the_sliders(page)).win,
    "/what-if": lambda page: solve(PASS, on_the_sliders(page)).win,
    "/bankroll": lambda page: bankroll(PASS, on_the_sliders(page), 100, 10, 200).ruin,
}


@pytest.mark.parametrize("path", ANSWERS)
def test_the_number_moves_before_release_and_ends_on_the_right_value(visit, path):
    page = visit(path)
    name, before, url = "Blue die, face 2" if path == "/duel" else FACE, headline(page), page.url
    grab(page, name)
    for chance in (0.6, 0.4):
        move(page, name, chance)
        wait_for_headline(page, ANSWERS[path](page))
        assert (headline(page) != before, page.url) == (True, url)
    page.mouse.up()
    settle(page)
    assert float(slider(page, name).input_value()) == pytest.approx(0.4, abs=0.01)
    assert headline(page) == close(ANSWERS[path](page), 1e-9)
    assert headline(visit(page.url[page.url.index("/", 8) :])) == close(headline(page))


PATCHED_AS_DRAWN = """() => [...document.querySelectorAll('.lab')].filter((it) => it.labPieces).every((it) => {
  const fresh = Object.assign(document.createElement('template'), { innerHTML: it.labPieces.join('<') }).content;
  const copy = it.cloneNode(true);
  for (const row of copy.querySelectorAll('[data-long-list] > *')) row.removeAttribute('style');
  return copy.childNodes.length === fresh.childNodes.length
    && [...copy.childNodes].every((node, at) => node.isEqualNode(fresh.childNodes[at]));
})"""


@pytest.mark.parametrize("path", ["/", "/duel", "/table?show=player"])
def test_a_patched_frame_is_what_the_server_sent(visit, path):
    page = visit(path, height=2000)
    name = "Blue die, face 2" if path == "/duel" else FACE
    grab(page, name)
    for chance in (0.3, 0.31, 1.1, 0.02, -0.1):
        move(page, name, chance)
        page.wait_for_timeout(200)
        assert page.evaluate(PATCHED_AS_DRAWN)


def test_there_and_back_and_the_ends(visit):
    page = visit("/pass-line?first=1,2,3,4,5,6")
    grab(page, FACE)
    for chance, expected in [(1.1, [0, 0, 1, 0, 0, 0]), (-0.1, [1 / 18, 2 / 18, 0, 4 / 18, 5 / 18, 6 / 18])]:
        move(page, FACE, chance)
        assert chances(page) == pytest.approx(expected)
    move(page, FACE, 3 / 21)
    page.mouse.up()
    settle(page)
    assert query(page) == {"first": "1,2,3,4,5,6"}


def test_keyboard_and_locks(visit):
    page = visit("/pass-line?first=0,0,1,0,0,0")
    press_keys(page, FACE, *["PageDown"] * 5)
    assert query(page) == {"first": "1,1,5,1,1,1"}
    expect(slider(page, FACE)).to_be_focused()
    click(page, "Lock face 1 of the first die")
    press_keys(page, FACE, "End")
    assert query(page) == {"first": "1,0,9,0,0,0", "first_locked": "1"}
    press_keys(page, FACE, "Home", "ArrowRight", "Shift+ArrowRight")
    assert chances(page)[:3] == pytest.approx([0.1, 0.889 / 4, 0.011])
    click(page, "Reset")
    assert (query(page), headline(page)) == ({}, close(244 / 495))


def test_touch(visit):
    page = visit("/pass-line", width=390, height=844, touch=True)
    finger = page.context.new_cdp_session(page)
    for kind, chance in [("touchStart", 1 / 6), ("touchMove", 0.3), ("touchMove", 0.5)]:
        x, y = point_at(page, FACE, chance)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_function("document.querySelector('[aria-label=\"First die, face 3\"]').value > 0.45")
    wait_for_headline(page, solve(PASS, on_the_sliders(page)).win)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
    assert "first" in query(page)


def test_typing_moves_the_sliders_and_bad_typing_does_not(visit):
    page = visit("/pass-line")
    type_in(page, "First die", "1/2, 10%, 0.1, 0.1, 0.1, 0.1")
    assert chances(page) == [0.5] + [0.1] * 5
    type_in(page, "First die", "1 1 <b>x</b> 1 1 1")
    expect(page.get_by_role("alert")).to_contain_text("<b>x</b>")
    assert chances(page) == [0.5] + [0.1] * 5
    drag(page, "First die, face 1", 1.1)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("textbox", name="First die")).to_have_value("1, 0, 0, 0, 0, 0")


def test_the_rolls_per_seven_dial(visit):
    page = visit("/table?bet=any-seven&sevens=7")
    page.mouse.move(*point_at(page, "Rolls per seven", 0.5))
    page.mouse.down()
    move(page, "Rolls per seven", 1.1)
    wait_for_headline(page, 1 / 12)
    page.mouse.up()
    settle(page)
    click(page, "Back to the sliders")
    assert (query(page), headline(page)) == ({"bet": "any-seven"}, close(1 / 6))


def test_a_cold_deep_link_and_a_restart_in_the_middle_of_a_drag(visit):
    with Server() as server:
        page = visit("/pass-line?second=1,2,1,1,1,0", on=server, quiet=False)
        assert headline(page) == close(solve(PASS, dice([1] * 6, [1, 2, 1, 1, 1, 0])).win)
        grab(page, "First die, face 5")
        move(page, "First die, face 5", 0.5)
        server.stop()
        move(page, "First die, face 5", 1.1)
        expect(page.locator(".lab.stale .answer")).to_be_visible()
        page.mouse.up()
        server.start()
        page.wait_for_url("**first=0%2C0%2C0%2C0%2C1%2C0**", timeout=90_000)
        settle(page)
        assert headline(page) == close(5 / 9)
        grab(page, "First die, face 5")
        move(page, "First die, face 5", 0.5)
        wait_for_headline(page, solve(PASS, on_the_sliders(page)).win)
