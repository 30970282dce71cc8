"""Reading a page as a user sees it."""

from urllib.parse import parse_qsl, urlsplit

from scripts.driving import HEADLINE, grab, point_at, settle, slider
from tests.helpers import dice


def headline(page):
    return float(page.locator(HEADLINE).get_attribute("data-value"))


def wait_for_headline(page, value):
    script = "([at, value]) => Math.abs(document.querySelector(at)?.dataset.value / value - 1) < 1e-9"
    page.wait_for_function(script, arg=[HEADLINE, float(value)])


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def chances(page, die="First"):
    return [float(it.get_attribute("aria-valuenow")) for it in page.get_by_role("slider", name=f"{die} die").all()]


def on_the_sliders(page, names=("First", "Second")):
    return dice(*(chances(page, name) for name in names))


def move(page, name, chance):
    page.mouse.move(*point_at(page, name, chance), steps=5)


def drag(page, name, chance):
    grab(page, name)
    move(page, name, chance)
    page.mouse.up()
    settle(page)


def press_keys(page, name, *keys):
    slider(page, name).focus()
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def click(page, label):
    page.get_by_role("button", name=label, exact=True).locator("visible=true").click()
    settle(page)


def click_text(page, label):
    page.get_by_text(label).click()
    settle(page)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def go_to(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    settle(page)


def saved(page, figure, form):
    """The file that a figure's Save menu gives."""
    page.locator(f'[data-figure="{figure}"] summary').click()
    with page.expect_download() as download:
        page.get_by_role("button", name=form, exact=True).click()
    return download.value.path()
