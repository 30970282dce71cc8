"""Every page's script runs, whatever its link holds."""

import json
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from tests.helpers import ROOT
from tests.ui.asking import assert_links_lead_somewhere
from ui.site import PAGES

LINKS = [
    "",
    "first=1,0,1,0,1,0&second=1,0,1,0,1,0&red=1,0,1,0&blue=0,1,0,1&bet=place-5&play=place-5&pin=sevens%3D7",
    "totals=1,1,1,1,1,1,1,1,1,1,1&estimate=60&bet=hard-6&play=hard-6,duel&collect=own&tool=map",
    f"pairs={'1,2,' * 18}&bet=duel&tool=best&tapped=3416&cover=1&present=1",
    "sevens=7&bet=script&play=script&game=while&tool=notice&first=x&nothing=1",
]


@pytest.mark.parametrize("page", PAGES)
def test_no_page_fails(page):
    app = AppTest.from_file(str(ROOT / "ui" / "router.py"), default_timeout=120).run()
    app.switch_page(f"../pages/{page.replace('-', '_')}.py")
    for link in LINKS:
        app.query_params = dict(parse_qsl(link))
        assert [error.stack_trace for error in app.run().exception] == [], link
        assert app.session_state["run"].scenario.query.keys() >= app.query_params.keys() - {"first", "nothing"}
        for widget in app.get("bidi_component"):
            assert_links_lead_somewhere(json.loads(json.loads(widget.proto.json)[2]))
        assert app.get("bidi_component")
