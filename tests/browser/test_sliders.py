"""Dragging, by mouse, touch and keyboard."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from engine import Duel, bankroll, bet, solve
from scripts.driving import HEADLINE, Server, grab, point_at, settle, slider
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
    shown = page.locator("[data-figure]").evaluate_all("all => all.map((it) => it.dataset.dice)")
    assert set(shown) == {page.url.split("?")[1].removeprefix("bet=fire&")}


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


def test_a_finger_scrolls_drags_and_taps(visit):
    page = visit("/pass-line", width=390, height=600, touch=True)
    finger = page.context.new_cdp_session(page)

    def touch(*points):
        for at, (x, y) in enumerate(points):
            event = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            finger.send("Input.dispatchTouchEvent", event)

    def lift():
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    touch(*(point_at(page, FACE, chance) for chance in (1 / 6, 0.3, 0.4, 0.5)))
    page.wait_for_function("document.querySelector('[aria-label=\"First die, face 3\"]').value > 0.45")
    wait_for_headline(page, solve(PASS, on_the_sliders(page)).win)
    lift()
    assert "first" in query(page)

    page.get_by_role("textbox", name="First die").fill("1,2,3,4,5,6")
    page.get_by_role("button", name="Same loading on both").tap()
    settle(page)
    assert query(page) == {"first": "1,2,3,4,5,6", "second": "1,2,3,4,5,6"}

    slider(page, "Second die, face 6").scroll_into_view_if_needed()
    x, y = point_at(page, "Second die, face 6", 0.72)
    touch(*((x + step / 20, y - step) for step in range(0, 200, 20)))
    lift()
    assert point_at(page, "Second die, face 6", 0.72)[1] < y - 100
    assert query(page)["second"] == "1,2,3,4,5,6"
    expect(page.locator(HEADLINE)).to_be_in_viewport()

    # By mouse: the swipe may have flung the page, and a tap would then only stop that.
    page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("link", name="Duel", exact=True).click()
    expect(page.get_by_role("link", name="Duel", exact=True)).to_be_hidden()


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
        expect(page.locator("figure.top.stale")).to_be_visible()
        page.mouse.up()
        server.start()
        page.wait_for_url("**first=0,0,0,0,1,0**", timeout=90_000)
        settle(page)
        assert headline(page) == close(5 / 9)
        grab(page, "First die, face 5")
        move(page, "First die, face 5", 0.5)
        wait_for_headline(page, solve(PASS, on_the_sliders(page)).win)


def test_a_drag_draws_its_text_on_glass_and_the_page_catches_up_at_a_pause(visit):
    """The timer for the pause is held back, so that the glass can be compared with the text that it stands for."""
    page = visit("/pass-line", script="setInterval = (call) => { window.pause = call }")
    grab(page, "First die, face 5")
    for chance in (0.3, 0.4):
        move(page, "First die, face 5", chance)
        page.wait_for_timeout(200)
    win = solve(bet("pass"), on_the_sliders(page)).win
    wait_for_headline(page, win)
    large = page.locator(HEADLINE)
    expect(large).to_have_attribute("data-under-glass", "")
    drawn = page.screenshot(clip=large.bounding_box())

    page.wait_for_function("pause() || !document.querySelector('.glass')")
    expect(large).to_have_text(f"{win:.2%}")
    pictures = (Image.open(io.BytesIO(it)).convert("L") for it in (drawn, page.screenshot(clip=large.bounding_box())))
    assert ImageStat.Stat(ImageChops.difference(*pictures)).mean[0] < 3
