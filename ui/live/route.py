"""The server's side of the live channel. It keeps no state: a scenario goes in, and views come out."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from anyio import CapacityLimiter, to_thread
from markupsafe import Markup
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine import InputError
from engine.inputs import quoted

from ..scenario.scenario import Scenario
from ..views.registry import VIEWS, render
from . import files, traffic

MAX_MESSAGE = 32_768
POLICY_VIOLATION, TOO_BIG = 1008, 1009

# Threads share one interpreter, so more of them only take turns. Headlines have their own, and never queue
# behind charts; two of each keep one slow request from holding up the rest.
_HEADLINE_THREADS, _CHART_THREADS = CapacityLimiter(2), CapacityLimiter(2)


def _all_text(*values: object) -> bool:
    return all(isinstance(value, str) for value in values)


def _read(message: str) -> tuple[list[str], dict[str, str]]:
    try:
        request = json.loads(message)
    except (ValueError, RecursionError):
        raise InputError("A live message must be JSON.") from None
    match request:
        case {"views": list(names), "query": dict(query)} if _all_text(*names, *query.values()):
            if unknown := [name for name in names if name not in VIEWS]:
                raise InputError(f"There is no view called {quoted(unknown[0])}.")
            return list(dict.fromkeys(names)), query
    raise InputError("A live message needs a list of views and a query, all of them text.")


def _draw(names: list[str], query: dict[str, str]) -> dict[str, Markup]:
    scenario = Scenario().changed(query)
    return {name: render(name, scenario) for name in names}


async def answer(message: str) -> dict[str, object]:
    """{"views": [names], "query": {field: text}} gives {"views": {name: html}}, or {"error": why}."""
    try:
        names, query = _read(message)
        threads = _HEADLINE_THREADS if all(VIEWS[name].lane == "headline" for name in names) else _CHART_THREADS
        return {"views": await to_thread.run_sync(_draw, names, query, limiter=threads)}
    except InputError as error:
        return {"error": str(error)}


def _same_origin(socket: WebSocket) -> bool:
    """Browsers always send an origin; a program that sends none is not acting for another site."""
    origin = socket.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == socket.headers.get("host", "?").lower()
    except ValueError:
        return False


async def _live(socket: WebSocket) -> None:
    if not _same_origin(socket):
        return await socket.close(POLICY_VIOLATION)
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):
        while (event := await socket.receive())["type"] == "websocket.receive":
            message = event.get("text") or ""
            if len(message or event.get("bytes") or "") > MAX_MESSAGE:
                return await socket.close(TOO_BIG, f"A live message may have {MAX_MESSAGE:,} characters.")
            traffic.seen()
            await socket.send_text(json.dumps(await answer(message)))
    return None


def routes() -> list[BaseRoute]:
    return [WebSocketRoute(f"{files.base()}/lab/live", _live), *files.routes()]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # A busy thread keeps the interpreter for 5 ms at a time by default, and a frame needs it several times.
    sys.setswitchinterval(0.0005)
    yield
