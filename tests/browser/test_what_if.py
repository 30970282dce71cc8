"""The map under a mouse, a keyboard and a finger; pictures in a drag; and a search that is stopped."""

import pytest
from playwright.sync_api import expect

from scripts.driving import grab, settle
from tests.browser.looking import chances, click, move, query, saved


def surface(page):
    return page.get_by_role("button", name="Load the dice from the map")


def point(page, across, up):
    box = surface(page).bounding_box()
    return {"x": across * box["width"], "y": (1 - up) * box["height"]}


def aces(page):
    return pytest.approx((chances(page)[0], chances(page, "Second")[0]), abs=1e-3)


def test_the_map_by_mouse_and_keyboard_and_in_a_drag(visit):
    page = visit("/what-if?tool=map&sevens=7", width=1280, height=800)
    click(page, "Use separate dice with the same chances")
    assert page.evaluate("document.activeElement !== document.body")
    for figure in ("what-if", "map"):
        expect(page.locator(f'[data-figure="{figure}"]')).to_be_in_viewport(ratio=0.99)

    surface(page).click(position=point(page, 0.3, 0.6))
    settle(page)
    assert aces(page) == (0.3, 0.6)
    for key in ("ArrowRight", "Shift+ArrowDown", "Enter"):
        page.keyboard.press(key)
    settle(page)
    assert aces(page) == (0.31, 0.5)
    expect(surface(page)).to_be_focused()
    page.go_back()
    settle(page)
    assert aces(page) == (0.3, 0.6)

    points = "document.querySelector('[data-figure=map]').labFigure.numbers.chances.length"
    grab(page, "First die, face 5")
    move(page, "First die, face 5", 0.4)
    page.wait_for_function(f"{points} < 101")
    page.mouse.up()
    page.wait_for_function(f"{points} === 101")
    assert "Pass: the win chance" in saved(page, "map", "SVG").read_text(encoding="utf-8")


def test_a_tap_on_the_map(visit):
    page = visit("/what-if?tool=map&up_to=0.5", width=390, height=844, touch=True)
    surface(page).tap(position=point(page, 0.8, 0.2))
    settle(page)
    assert (chances(page)[0], chances(page, "Second")[0]) == pytest.approx((0.4, 0.1), abs=0.006)


def test_a_stopped_search_leaves_nothing_behind_and_the_sweep_follows_a_drag(visit):
    page = visit("/what-if?face=first-2")
    sweep = page.locator('[data-figure="sweep"]')
    grab(page, "First die, face 1")
    move(page, "First die, face 1", 0.4)
    expect(sweep).to_contain_text("breaks even at about")
    expect(sweep).not_to_have_attribute("data-dice", "fair")
    assert "first" not in query(page)
    page.mouse.up()

    page.goto(page.url.partition("?")[0] + "?tool=best&bet=hot-roller&load=both")
    expect(page.get_by_text("Searching…")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_role("button", name="Stopped")).to_be_visible()
    expect(page.get_by_text("Searching…")).to_have_count(0)
