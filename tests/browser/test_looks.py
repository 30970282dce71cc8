"""Every page in both themes, at a laptop's and a phone's width: accessible, and nothing cut off."""

from axe_playwright_python.sync_playwright import Axe

from scripts.driving import HEADLINE
from tests.browser.looking import go_to
from ui.site import PAGES

LINK = "first=5,1,2,7,3,4&red=3,1,1,2&tool=map&tapped=341266"
CUT_OFF = """() => [...document.querySelectorAll('[data-testid="stMain"], .lab :is(button, dd, dt, .main)')]
  .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent.slice(0, 40))"""


def assert_accessible_and_whole(page):
    assert page.evaluate(CUT_OFF) == [], page.url
    found = Axe().run(page, options={"resultTypes": ["violations"]})
    assert not found.violations_count, page.url + found.generate_report()


def test_on_a_laptop_in_the_light(visit):
    page = visit(f"/?{LINK}")
    for it in PAGES.values():
        go_to(page, it.title)
        for seen in [page.locator(HEADLINE), *page.get_by_role("slider").all()]:
            assert seen.bounding_box()["y"] + seen.bounding_box()["height"] < 768, page.url
        assert_accessible_and_whole(page)


def test_on_a_phone_in_the_dark(visit):
    page = visit(f"/?{LINK}", theme="dark", width=390, height=844)
    for it in PAGES.values():
        page.get_by_role("button", name="Menu", exact=True).click()
        go_to(page, it.title)
        assert page.get_by_role("navigation").is_hidden()
        assert_accessible_and_whole(page)
