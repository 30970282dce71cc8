"""Pinning, covering, presenting, saving and printing."""

from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from scripts.driving import HEADLINE, settle
from tests.browser.looking import click, headline, press_keys, query, saved
from tests.helpers import close


def test_a_link_restores_the_pin_the_covers_and_the_presenting(visit):
    page = visit("/pass-line?first=0,0,0,0,1,0")
    click(page, "Pin as A")
    press_keys(page, "First die, face 2", "End")
    expect(page.locator("figure.top")).to_contain_text("pinned A: 66.67%")
    click(page, "Swap")
    assert headline(page) == close(2 / 3)
    click(page, "Cover answers")
    page.keyboard.press("p")
    settle(page)

    page.reload()
    settle(page)
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.locator(HEADLINE)).to_be_hidden()
    page.locator("figure.top").get_by_role("button").click()
    expect(page.locator("figure.top")).to_contain_text("pinned A: 50.00%")
    expect(page.locator(HEADLINE)).to_be_visible()
    assert query(page).keys() == {"first", "pin", "cover", "uncovered", "present"}


def test_what_is_saved_or_copied_holds_what_was_typed_a_moment_ago(visit):
    page = visit("/pass-line", theme="dark")
    box = page.get_by_role("textbox", name="First die")
    box.fill("1,0,0,0,0,0")
    rows = saved(page, "totals", "CSV").read_text().splitlines()
    assert [float(row.split(",")[1]) > 0 for row in rows[1:]] == [True] * 6 + [False] * 5

    picture = Image.open(saved(page, "totals", "PNG")).convert("RGB")
    assert picture.getpixel((1, 1)) == (255, 255, 255)
    assert (0x62, 0x42, 0xCF) in {colour for _, colour in picture.getcolors(10**6)}
    assert {"Chance of each total", "12"} <= set(ElementTree.parse(saved(page, "totals", "SVG")).getroot().itertext())

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box.fill("1,2,3,4,5,6")
    page.get_by_text("Copy link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("/pass-line?first=1,2,3,4,5,6")


def test_a_handout_has_the_link_and_may_leave_out_the_answers(visit):
    page = visit("/duel?red=1,2,3,4", script="window.print = () => { window.printed = true }")
    page.get_by_text("Print", exact=True).click()
    click(page, "Without the answers")
    page.wait_for_function("window.printed")
    page.emulate_media(media="print")
    for shown in (page.get_by_text(page.url), page.locator("h1"), page.get_by_text("40.0%")):
        expect(shown.first).to_be_visible()
    for hidden in (page.locator(HEADLINE), page.get_by_role("navigation"), page.get_by_role("button", name="Reset")):
        expect(hidden).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(HEADLINE)).to_be_visible()
