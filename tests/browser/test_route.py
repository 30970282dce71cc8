"""The live route of a real server."""

import json
import re
from contextlib import contextmanager, suppress
from select import select
from socket import create_connection
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine import bet, solve
from scripts.driving import ROOT, Server, grab, settle, streamlit
from tests.browser.looking import drag, go_to, headline, move, on_the_sliders, wait_for_headline
from tests.helpers import close
from ui.live.messages import MAX_MESSAGE

FACE = "First die, face 3"


def live(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/lab/live", proxy=None, **options)


def ask(socket, figure, **query):
    socket.send(json.dumps({"figures": [figure], "query": query}))
    return next(reply for reply in map(json.loads, socket) if reply.get("done"))


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://["])
def test_a_foreign_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        live(server, origin=origin)


def test_an_oversized_message_closes_the_socket(server):
    with live(server, origin=server.url) as socket, pytest.raises(ConnectionClosed, match="1009"):
        ask(socket, "pass", first="1" * MAX_MESSAGE)


def test_each_socket_gets_its_own_answers_and_survives_a_bad_message(server):
    with live(server) as one, live(server) as two:
        assert "nothing" in ask(one, "nothing")["error"]
        assert "66.67%" in ask(two, "pass", first="0,0,0,0,1,0")["figures"]["pass"]["numbers"]["large"]
        assert "49.29%" in ask(one, "pass")["figures"]["pass"]["numbers"]["large"]


@contextmanager
def proxy(server, strips):
    """A reverse proxy on 127.0.0.1 that serves the app under /strips, and takes that off each request's path."""

    class Relay(BaseRequestHandler):
        def handle(self):
            with suppress(OSError), create_connection(("127.0.0.1", server.port)) as app:
                other = {self.request: app, app: self.request}
                while data := (source := select(other, [], [])[0][0]).recv(65536):
                    other[source].sendall(re.sub(rb"^(GET|POST) /" + strips.encode(), rb"\1 ", data))

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.block_on_close = True, False
        Thread(target=relay.serve_forever).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{relay.server_address[1]}/{strips}")
        finally:
            relay.shutdown()


def test_under_a_base_path_behind_a_proxy_with_named_hosts_and_origins(visit):
    flags = ["baseUrlPath=class/dice", "allowedHosts=127.0.0.1", "corsAllowedOrigins=https://school.invalid"]
    with (
        Server([*streamlit(ROOT / "app.py"), *(f"--server.{it}" for it in flags)]) as server,
        proxy(server, "front") as front,
    ):
        page = visit("/class/dice/pass-line", on=front)
        grab(page, FACE)
        move(page, FACE, 0.5)
        wait_for_headline(page, solve(bet("pass"), on_the_sliders(page)).win)
        page.mouse.up()
        go_to(page, "Duel")
        assert (page.url.startswith(f"{front.url}/class/dice/duel?first="), headline(page)) == (True, close(2.5))
        page.close()

        with connect(
            f"ws://127.0.0.1:{server.port}/class/dice/lab/live", proxy=None, origin="https://school.invalid"
        ) as socket:
            assert "figures" in ask(socket, "pass")
        with create_connection(("127.0.0.1", server.port)) as ours, pytest.raises(InvalidStatus, match="403"):
            connect("ws://unlisted.invalid/class/dice/lab/live", sock=ours)


def test_without_the_socket_plain_requests_take_its_place(visit):
    page = visit("/pass-line")
    page.route_web_socket("**/lab/live", lambda socket: socket.close())
    page.reload()
    settle(page)
    drag(page, FACE, 0.5)
    assert headline(page) == close(solve(bet("pass"), on_the_sliders(page)).win, 1e-9) != 244 / 495
