"""Serving our JavaScript modules, and the page that loads them."""

from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from ..sitemap import PAGES

MODULES = {path.name: path for path in (Path(__file__).parent / "static").glob("*.js")}
STREAMLIT_PAGE = Path(st.__file__).parent / "static" / "index.html"
FIRST_CHUNKS = ("BidiComponent", "serialization", "recordbatch", "Html", "purify")
NO_CACHE = {"Cache-Control": "no-cache"}


def base() -> str:
    """Streamlit's `server.baseUrlPath`, as "" or "/path"."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


async def _module(request: Request) -> Response:
    if (path := MODULES.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    # The type is stated because Windows may know .js as plain text, which browsers refuse to import.
    return FileResponse(path, media_type="text/javascript", headers=NO_CACHE)


def _page(_: Request) -> Response:
    """Streamlit's own page, with our module ahead of its own, and two hints.

    It is told where its server is: left to guess, it tries /table/ first and logs two 404s. And the modules that
    the first number needs are fetched at once, rather than one after another when the script asks for them.
    """
    chunks = [
        path.name for name in FIRST_CHUNKS for path in (STREAMLIT_PAGE.parent / "static" / "js").glob(f"{name}.*.js")
    ]
    modules = [*(f"lab/static/{name}" for name in MODULES), *(f"static/js/{name}" for name in chunks)]
    hints = "<script>window.__streamlit = { BACKEND_BASE_URL: new URL('./', location.href).href }</script>"
    hints += "".join(f'<link rel="modulepreload" href="./{module}">' for module in modules)
    page = STREAMLIT_PAGE.read_text(encoding="utf-8").replace("</head>", f"{hints}</head>", 1)
    page = page.replace("<script", '<script type="module" src="./lab/static/main.js"></script><script', 1)
    return HTMLResponse(page, headers=NO_CACHE)


def routes() -> list[Route]:
    pages = [Route(f"{base()}/{path}", _page) for path in ("", *PAGES) if STREAMLIT_PAGE.exists()]
    return [Route(f"{base()}/lab/static/{{name}}", _module), *pages]
