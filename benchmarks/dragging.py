"""The dashboard in real Chromium: dragging, and launching."""

import compileall
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page
from websockets.sync.client import connect

from scripts.driving import HEADLINE, ROOT, Server, chromium, free_port, grab, point_at, settle, streamlit

from .timing import Row, duration

HERE = Path(__file__).parent
PEER_FLAGS = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
PAGES = ["/", "/pass-line", "/duel", "/table", "/what-if", "/bankroll"]
SECONDS = 4


class Drag(NamedTuple):
    rate: float
    p95: float
    views: dict[str, float]
    blank: int


def _sweep(page: Page, port: int, left: float, right: float, y: float) -> None:
    """Like a USB mouse: 125 moves a second, whether or not the page keeps up. Playwright's own would wait for it."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    with connect(f"ws://127.0.0.1:{port}/devtools/page/{target}", max_queue=None) as mouse:
        start = time.perf_counter()
        for move in range(125 * SECONDS):
            x = left + (right - left) * abs(move / 62.5 % 2 - 1)
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            mouse.send(json.dumps({"id": move, "method": "Input.dispatchMouseEvent", "params": event}))
            time.sleep(max(0, start + (move + 1) / 125 - time.perf_counter()))


def drag(browser: Browser, port: int, url: str, ours: bool = True) -> Drag:
    """Back and forth between 5% and 45%, once a second."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector(HEADLINE)
    settle(page)
    page.wait_for_timeout(2000)
    name = "Blue die, face 4" if url.endswith("duel") else "First die, face 1"
    (left, y), (right, _) = point_at(page, name, 0.05), point_at(page, name, 0.45)
    grab(page, name)
    page.evaluate((HERE / "probe.js").read_text(), ours)
    start = time.perf_counter()
    _sweep(page, port, left, right, y)
    seen, elapsed = page.evaluate("seen"), time.perf_counter() - start
    page.close()
    views = {view: count / elapsed for view, count in seen["views"].items()}
    return Drag(
        len(seen["delays"]) / elapsed, float(np.percentile(seen["delays"] or [np.inf], 95)), views, seen["blank"]
    )


def _middle_drag(browser: Browser, port: int, url: str, ours: bool = True) -> Drag:
    return sorted((drag(browser, port, url, ours) for _ in range(3)), key=lambda it: it.rate)[1]


def drags() -> Iterator[Row]:
    port = free_port()
    with chromium(f"--remote-debugging-port={port}") as browser:
        with Server([*streamlit(HERE / "peers" / "fragment_page.py"), *PEER_FLAGS]) as server:
            peer = _middle_drag(browser, port, server.url, ours=False)
        with Server() as server:
            for path in PAGES:
                ours = _middle_drag(browser, port, server.url + path)
                yield Row(
                    f"Headline during a drag on `{path}`",
                    f"{ours.rate:.0f}/s, p95 {ours.p95:.0f} ms, {ours.blank} blank",
                    f"fragment: {peer.rate:.1f}/s, p95 {peer.p95:.0f} ms",
                    f"{ours.rate / peer.rate:.0f}× the updates",
                    "55/s, 35 ms",
                    ours.rate >= 55 and ours.p95 < 35 and not ours.blank,
                )
                if layout := ours.views.pop("felt", None):
                    yield Row("… the whole layout", f"{layout:.0f}/s", "", "", "30/s", layout >= 30)
                slowest = min(ours.views.values())
                yield Row("… its slowest chart on screen", f"{slowest:.0f}/s", "", "", "15/s", slowest >= 15)


def _first_number(browser: Browser, server: Server) -> float:
    page = browser.new_page()
    start = time.perf_counter()
    with server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function(f"document.querySelector('{HEADLINE}')")
        elapsed = time.perf_counter() - start
        page.close()
    return elapsed


def launch() -> Iterator[Row]:
    for folder in ("engine", "ui"):  # as pip does on installing, and Python on a first launch
        compileall.compile_dir(ROOT / folder, quiet=1)
    empty = [*streamlit(HERE / "peers" / "empty_page.py"), *PEER_FLAGS]
    with chromium() as browser:
        runs = [(_first_number(browser, Server()), _first_number(browser, Server(empty))) for _ in range(7)]
    ours, peer = np.median(runs, axis=0)
    work = "Launch to the first number"
    yield Row(
        work, duration(ours), f"empty page: {duration(peer)}", f"{ours / peer:.2f}× its time", "1.3×", ours < 1.3 * peer
    )
