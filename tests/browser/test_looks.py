"""Every page in both themes, at a laptop's and a phone's width: accessible, and nothing cut off."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scripts.driving import HEADLINE, settle
from ui.site import PAGES

LINK = "first=5,1,2,7,3,4&red=3,1,1,2&tool=map&tapped=341266"
CUT_OFF = """() => [...document.querySelectorAll('[data-testid="stMain"], .lab :is(button, dd, dt, .main)')]
  .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent.slice(0, 40))"""


@pytest.mark.parametrize("path", PAGES)
def test_accessible_and_whole(visit, path):
    page = visit(f"/{path}?{LINK}".replace("make-em-all", ""))
    for seen in [page.locator(HEADLINE), *page.get_by_role("slider").all()]:
        assert seen.bounding_box()["y"] + seen.bounding_box()["height"] < 768

    for theme, size in {"light": (1366, 768), "dark": (390, 844)}.items():
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.wait_for_selector(f'html[data-theme="{theme}"]', state="attached")
        settle(page)
        assert page.evaluate(CUT_OFF) == []
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
