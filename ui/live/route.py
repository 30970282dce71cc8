"""The routes under `lab/`: the live socket, and plain requests for what happens once."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import streamlit as st
from anyio import CapacityLimiter, create_task_group, from_thread, to_thread
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from engine import InputError
from engine.progress import watching

from ..figures import Numbers
from ..site import UPLOADS
from . import drawing, edits, files, messages
from .messages import MAX_MESSAGE
from .traffic import TRAFFIC, AbandonedError, Work

POLICY_VIOLATION, TOO_BIG = 1008, 1009

# Threads share one interpreter, so more of them only take turns. A drag's frames are short, and have their own.
_DRAG_THREADS = CapacityLimiter(2)


def _allowed(connection: HTTPConnection) -> bool:
    """Our own pages, the origins that Streamlit is told to allow, and programs, which send no origin."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host", "?")
    if not is_host_allowed(host):
        return False
    if origin is None or not st.get_option("server.enableCORS"):
        return True
    try:
        named = [
            urlsplit(it if "//" in it else f"//{it}").hostname for it in st.get_option("server.corsAllowedOrigins")
        ]
        return urlsplit(origin).netloc.lower() == host.lower() or urlsplit(origin).hostname in filter(None, named)
    except ValueError:
        return False


async def _answer(socket: WebSocket, message: str, work: Work) -> None:
    number = None

    async def send(news: Numbers) -> None:
        text = messages.written({"id": number, **news})
        with suppress(WebSocketDisconnect, RuntimeError):  # the socket has just closed
            await socket.send_text(text)

    def report(news: Numbers) -> None:
        from_thread.run(send, news)

    with suppress(AbandonedError):
        try:
            request = messages.read(message)
            number, threads = request.get("id"), _DRAG_THREADS if request.get("moving") else None
            reply = await to_thread.run_sync(drawing.figures, request, work, report, limiter=threads)
        except InputError as error:
            reply = {"error": str(error)}
        await send({"done": True, **reply})


async def _live(socket: WebSocket) -> None:
    """Each request cancels the one before it, and so does closing."""
    if not _allowed(socket):
        return await socket.close(POLICY_VIOLATION)
    await socket.accept()
    work = Work()
    async with create_task_group() as tasks:
        while (event := await socket.receive())["type"] == "websocket.receive":
            work.abandoned = True
            message = event.get("text") or ""
            if len(message or event.get("bytes") or "") > MAX_MESSAGE:
                return await socket.close(TOO_BIG, f"A live message may have {MAX_MESSAGE:,} characters.")
            TRAFFIC.seen()
            tasks.start_soon(_answer, socket, message, work := Work())
        work.abandoned = True
    return None


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise InputError(f"That is too large: the limit is {most:,} bytes.")
    return bytes(body)


async def _while_wanted(request: Request, job: Callable[[Work], object]) -> object:
    """The job's result, or the InputError that it raised. It is cancelled if the browser stops waiting."""
    work = Work()

    def watched() -> object:
        try:
            with watching(lambda _: work.checkpoint()):
                return job(work)
        except (InputError, AbandonedError) as error:
            return error

    async def listen() -> None:
        await request.receive()
        work.abandoned = True

    async with create_task_group() as tasks:
        tasks.start_soon(listen)
        result = await to_thread.run_sync(watched)
        tasks.cancel_scope.cancel()
    return result


def _post(job: Callable[[bytes, Work], object], most: int = MAX_MESSAGE) -> Callable[[Request], Awaitable[Response]]:
    """Answers with a file, or with JSON. A refusal is an answer too: {"error": why}."""

    async def respond(request: Request) -> Response:
        if not _allowed(request):
            return Response(status_code=403)
        try:
            body = await _body(request, most)
            result = await _while_wanted(request, lambda work: job(body, work))
        except (InputError, ClientDisconnect) as error:
            result = error
        if isinstance(result, str | bytes):
            return Response(result, media_type="application/octet-stream")
        reply = {"error": str(result)} if isinstance(result, Exception) else result
        return Response(messages.written(reply), media_type="application/json")

    return respond


def _figures_at_once(body: bytes, work: Work) -> object:
    early: dict[str, object] = {}
    reply = drawing.figures(messages.read(body), work, lambda news: early.update(news.get("figures", {})))
    return reply | {"figures": early | reply["figures"]}


def routes() -> list[BaseRoute]:
    posts = {
        "edit": _post(lambda body, _: edits.commit(messages.read(body))),
        "figures": _post(_figures_at_once),
        "download": _post(lambda body, _: drawing.download(messages.read(body))),
    }
    for name, take, most in UPLOADS.values():
        posts[f"upload/{name}"] = _post(lambda body, _, take=take: take(body), most)  # type: ignore[misc]
    return [
        WebSocketRoute(f"{files.base()}/lab/live", _live),
        *(Route(f"{files.base()}/lab/{path}", respond, methods=["POST"]) for path, respond in posts.items()),
        *files.routes(),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # A busy thread keeps the interpreter for 5 ms at a time by default, and a frame needs it several times.
    sys.setswitchinterval(0.0005)
    yield
