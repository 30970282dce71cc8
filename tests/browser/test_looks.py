"""Every page in both themes and at phone width: accessible, and nothing cut off."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scripts.driving import HEADLINE

PATHS = ["/", "/pass-line", "/duel", "/table", "/what-if?tool=best", "/real-dice?tapped=341266", "/bankroll"]
CUT_OFF = """() => [...document.querySelectorAll('[data-testid="stMain"], .lab :is(button, dd, dt, .large, .spot > *)')]
  .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent.slice(0, 40))"""


@pytest.mark.parametrize("path", PATHS)
def test_accessible_and_whole(visit, path):
    loaded = f"{path}{'&' if '?' in path else '?'}first=5,1,2,7,3,4&red=3,1,1,2"
    page = visit(loaded)
    if "real-dice" not in path:
        for seen in [page.locator(HEADLINE), *page.get_by_role("slider").all()]:
            assert seen.bounding_box()["y"] + seen.bounding_box()["height"] < 768
    for each in (page, visit(loaded, theme="dark", width=390, height=844)):
        assert each.evaluate(CUT_OFF) == []
        found = Axe().run(each, context=".lab")
        assert not found.violations_count, found.generate_report()
