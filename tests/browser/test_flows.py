"""What only a browser can do on each page: click charts, upload, download and stop."""

import csv

import pytest
from playwright.sync_api import expect

from engine import bankroll, bet, bet_names, read_rolls, solve
from engine.games.strategies import STRATEGIES
from scripts.driving import grab, settle
from tests.browser.looking import (
    chances,
    click,
    click_text,
    go_to,
    headline,
    move,
    on_the_sliders,
    query,
    type_in,
    wait_for_headline,
)
from tests.helpers import FAIR, ROLLS, close

FACE = "First die, face 1"


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).last.click()
    return started.value.path()


def test_the_layout_follows_a_drag_and_a_bet_can_be_picked_changed_and_saved(visit):
    page = visit("/table")
    expect(page.get_by_text("working…")).to_have_count(0)
    field = page.locator('.felt [data-set="field"]')
    expect(field).to_contain_text("−5.56%")
    field.click()
    settle(page)
    type_in(page, "A 12 pays", "3")
    assert query(page) == {"bet": "field", "field.twelve": "3"}
    with download(page, "The table as CSV").open(encoding="utf-8-sig") as file:
        rows = {row["bet"]: row for row in csv.DictReader(file)}
    assert (list(rows), float(rows["field"]["value"])) == (bet_names(), close(-1 / 36))
    field.scroll_into_view_if_needed()
    grab(page, FACE)
    move(page, FACE, 0.9)
    expect(field).to_contain_text("+")
    expect(page.locator(".st-key-settled-fractions")).to_have_css("opacity", "0.35")


def test_a_pair_can_be_edited(visit):
    page = visit("/table?bet=two")
    click_text(page, "Correlated dice")
    click(page, "Table of pairs")
    page.locator(".st-key-dice .dvn-scroller").dblclick(position={"x": 50, "y": 52})
    page.locator("#portal textarea").fill("5")
    page.keyboard.press("Enter")
    wait_for_headline(page, 5 / 40)


def test_a_click_on_the_map_loads_the_dice(visit):
    page = visit("/what-if?tool=map")
    area = page.locator(".st-key-chart-map .nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 0.4 * box["height"], steps=3)
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**first=**")
    settle(page)
    assert (chances(page)[0], chances(page, "Second")[0]) == pytest.approx((0.3, 0.6), abs=0.011)
    assert len(download(page, "Data as CSV").read_text(encoding="utf-8").splitlines()) == 101 * 101 + 1
    assert download(page, "Download plot").read_bytes().startswith(b"\x89PNG")


def test_long_work_leaves_the_sliders_free_and_can_be_stopped(visit):
    page = visit("/what-if?tool=map")
    page.goto(page.url + "&bet=hot-roller")
    stop = page.get_by_test_id("stMain").get_by_role("button", name="Stop", exact=True)
    expect(stop).to_be_visible(timeout=60_000)
    grab(page, FACE)
    move(page, FACE, 0.4)
    wait_for_headline(page, solve(bet("hot-roller"), on_the_sliders(page)).win)
    page.mouse.up()
    page.wait_for_url("**first=**")
    page.locator('body:not([data-lab-ahead]) .st-key-stop-map[data-stale="false"] button').click()
    expect(page.get_by_role("button", name="Stopped")).to_be_visible()


def test_tapped_rolls_undo_and_read_back(visit):
    page = visit("/real-dice")
    click_text(page, "Tap rolls in as you throw")
    for first, second in [(3, 4), (6, 6), (6, 6), (1, 2)]:
        page.get_by_role("button", name=f"First die {first}, second die {second}").click()
    click(page, "Undo")
    assert query(page) == {"tapped": "346666"}
    assert read_rolls(download(page, "Download the rolls").read_bytes()).counts == {(3, 4): 1, (6, 6): 2}


def test_an_upload_stays_text_and_outlives_a_visit_elsewhere(visit):
    page = visit("/real-dice")
    text = (ROLLS / "pairs.csv").read_bytes() + b"=<img src=x>,**b**\n"
    page.locator("input[type=file]").set_input_files({"name": "rolls.csv", "mimeType": "text/csv", "buffer": text})
    expect(page.get_by_text("=<img src=x>, **b**")).to_be_visible()
    assert "'=<img" in download(page, "All 1 as CSV").read_text(encoding="utf-8")
    click(page, "Use the fitted dice on every page")
    go_to(page, "Pass line")
    expect(page.get_by_text("An estimate from 60 rolls")).to_be_visible()
    go_to(page, "Real dice")
    expect(page.get_by_text("60 pairs")).to_be_visible()


def test_a_night_too_large_to_follow_a_drag_fades_until_release(visit):
    page = visit("/bankroll?play=pass-and-two-come&start=600&goal=&rolls=100")
    assert headline(page) == close(
        bankroll(STRATEGIES["pass-and-two-come"].build("3-4-5"), FAIR, 600, 10, None, 100).ruin
    )
    grab(page, FACE)
    move(page, FACE, 0.4)
    expect(page.locator(".st-key-settled-answer")).to_have_css("opacity", "0.35")
