"""Serving our scripts and styles, and the page that loads them."""

import json
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from ..site import BLANK, FIELDS, PAGES

UI = Path(__file__).parents[1]
# Stated, because Windows may know .js as plain text, which browsers refuse to import.
MEDIA = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".cjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
FOLDERS = {"static": UI / "live" / "static", "style": UI / "style", "rooms": UI / "rooms", "vendor": UI / "vendor"}
FILES = {
    f"{name}/{path.relative_to(folder).as_posix()}": path
    for name, folder in FOLDERS.items()
    for path in sorted(folder.rglob("*"))
    if path.suffix in MEDIA
}
STREAMLIT_PAGE = Path(st.__file__).parent / "static" / "index.html"
FIRST_CHUNKS = ("BidiComponent", "serialization", "recordbatch")
NO_CACHE = {"Cache-Control": "no-cache"}
STREAMLITS_OWN = ("embed", "embed_options")


def base() -> str:
    """Streamlit's `server.baseUrlPath`, as "" or "/path"."""
    return "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/"))])


async def _file(request: Request) -> Response:
    if (path := FILES.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    return FileResponse(path, media_type=MEDIA[path.suffix], headers=NO_CACHE)


def _json(value: object) -> str:
    """Safe inside a script element."""
    return json.dumps(value).replace("<", "\\u003c")


def _boot(request: Request) -> dict[str, object]:
    """What the browser's store starts from."""
    link = {name: value for name, value in request.query_params.items() if name not in STREAMLITS_OWN}
    scenario, problems = BLANK.salvaged(link)
    return {
        "query": scenario.query,
        "problems": problems,
        "defaults": {name: field.default for name, field in FIELDS.items()},
        "kept": [name for name, field in FIELDS.items() if field.kept],
        "pages": [page._asdict() for page in PAGES.values()],
    }


def _imports() -> dict[str, str]:
    named = UI / "vendor" / "importmap.json"
    libraries = json.loads(named.read_text(encoding="utf-8")) if named.exists() else {}
    return {"lab/": "./lab/static/", **{name: f"./lab/vendor/{path}" for name, path in libraries.items()}}


def _page(request: Request) -> Response:
    """Streamlit's own page, with our module ahead of its own. Every address is relative, for a proxy's sake.

    Streamlit is told where its server is: left to guess, it tries /table/ first and logs two 404s. The modules that
    the first number needs are fetched at once, rather than one after another when the script asks for them.
    """
    chunks = STREAMLIT_PAGE.parent / "static" / "js"
    modules = [f"lab/{name}" for name in FILES if name.startswith("static/")]
    modules += [f"static/js/{path.name}" for name in FIRST_CHUNKS for path in chunks.glob(f"{name}.*.js")]
    sheets = [path for name, path in FILES.items() if path.suffix == ".css" and not name.startswith("vendor/")]
    sheets.sort(key=lambda path: path.parent != FOLDERS["style"])
    first = f"""<script type="importmap">{_json({"imports": _imports()})}</script>
    <script type="application/json" id="lab-boot">{_json(_boot(request))}</script>
    <script>window.__streamlit = {{ BACKEND_BASE_URL: new URL('./', location.href).href }}</script>
    <script defer src="./lab/vendor/d3/d3.min.js"></script>
    <script type="module" src="./lab/static/main.js"></script>"""
    last = "".join(f'<link rel="modulepreload" href="./{module}">' for module in modules)
    last += f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>"
    page = STREAMLIT_PAGE.read_text(encoding="utf-8").replace("<script", f"{first}<script", 1)
    return HTMLResponse(page.replace("</head>", f"{last}</head>", 1), headers=NO_CACHE)


def routes() -> list[Route]:
    return [Route(f"{base()}/lab/{{name:path}}", _file), *(Route(f"{base()}/{path}", _page) for path in ("", *PAGES))]
