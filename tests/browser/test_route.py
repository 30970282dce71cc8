"""The live route of a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine import bet, solve
from scripts.driving import ROOT, Server, grab, streamlit
from tests.browser.looking import drag, headline, move, on_the_sliders, wait_for_headline
from tests.helpers import close
from ui.live.route import MAX_MESSAGE

FACE = "First die, face 3"


def live(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/lab/live", proxy=None, **options)


def ask(socket, view, **query):
    socket.send(json.dumps({"views": [view], "query": query}))
    return json.loads(socket.recv(60))


@pytest.mark.parametrize("origin", ["http://example.invalid", "http://127.0.0.1:1", "null", "http://["])
def test_a_foreign_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        live(server, origin=origin)


def test_an_oversized_message_closes_the_socket(server):
    with live(server, origin=server.url) as socket, pytest.raises(ConnectionClosed, match="1009"):
        ask(socket, "pass", first="1" * MAX_MESSAGE)


def test_each_socket_gets_its_own_answers_and_survives_a_bad_message(server):
    with live(server) as one, live(server) as two:
        assert "no view" in ask(one, "nothing")["error"]
        assert "66.67%" in ask(two, "pass", first="0,0,0,0,1,0")["views"]["pass"]
        assert "49.29%" in ask(one, "pass")["views"]["pass"]


def test_under_a_base_path(visit):
    with Server([*streamlit(ROOT / "app.py"), "--server.baseUrlPath=class/dice"]) as server:
        page = visit("/class/dice/pass-line", on=server)
        grab(page, FACE)
        move(page, FACE, 0.5)
        wait_for_headline(page, solve(bet("pass"), on_the_sliders(page)).win)
        page.close()


def test_without_the_socket_the_page_updates_on_release(visit):
    page = visit("/pass-line")
    page.route_web_socket("**/lab/live", lambda socket: socket.close())
    page.reload()
    drag(page, FACE, 0.5)
    assert headline(page) == close(solve(bet("pass"), on_the_sliders(page)).win, 1e-9) != 244 / 495
