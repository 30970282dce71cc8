"""Serving our JavaScript modules, and the page that a deep link opens."""

from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from ..sitemap import PAGES

MODULES = {path.name: path for path in (Path(__file__).parent / "static").glob("*.js")}
STREAMLIT_PAGE = Path(st.__file__).parent / "static" / "index.html"
NO_CACHE = {"Cache-Control": "no-cache"}


def base() -> str:
    """Streamlit's `server.baseUrlPath`, as "" or "/path"."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


async def _module(request: Request) -> Response:
    if (path := MODULES.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    # The type is stated because Windows may know .js as plain text, which browsers refuse to import.
    return FileResponse(path, media_type="text/javascript", headers=NO_CACHE)


def _deep_link(_: Request) -> Response:
    """Streamlit's own page, told where its server is. Left to guess, it tries /table/ first and logs two 404s."""
    hint = "<script>window.__streamlit = { BACKEND_BASE_URL: new URL('./', location.href).href }</script>"
    return HTMLResponse(
        STREAMLIT_PAGE.read_text(encoding="utf-8").replace("<head>", f"<head>{hint}", 1), headers=NO_CACHE
    )


def routes() -> list[Route]:
    pages = [Route(f"{base()}/{path}", _deep_link) for path in PAGES if STREAMLIT_PAGE.exists()]
    return [Route(f"{base()}/lab/static/{{name}}", _module), *pages]
