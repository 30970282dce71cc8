"""Our three kinds of browser component: the hub that carries changes, slots for views, and sliders."""

from typing import Any

import streamlit as st
from markupsafe import Markup

from engine import Die

from ..live.files import base
from ..scenario import fields as f
from ..views.markup import tag
from ..views.registry import VIEWS, render
from . import session
from .map_clicks import load_point

_LOADER = """export default (component) => {
  import(new URL(component.data[0].module, location.href)).then(({ mount }) => mount(component));
}"""


def _mount(kind: str, key: str, options: dict[str, Any], html: str = "", **callbacks: Any) -> None:
    now = session.current()
    state = {"session": now.name, "revision": now.revision, "ack": now.ack, "query": now.scenario.query}
    data = {
        "module": f"{base()}/lab/static/main.js",
        "kind": kind,
        "state": state,
        "options": options,
        "html": str(html),
    }
    # In a list, because Streamlit searches a dict for data frames, and imports pandas to do so.
    st.components.v2.component("dicelab", js=_LOADER, isolate_styles=False)(key=key, data=[data], **callbacks)


def _take_commit() -> None:
    now = session.current()
    match st.session_state["hub"].get("commit"):
        case {"id": str(name), "changes": dict(changes)} if name != now.ack:
            session.change({str(field): str(value) for field, value in changes.items()})
            now.ack = name


def _take_map_click() -> None:
    match st.session_state["hub"].get("map"):
        case {"x": int(x) | float(x), "y": int(y) | float(y)}:
            load_point(x, y)


def _take_history_step() -> None:
    now = session.current()
    match st.session_state["hub"].get("history"):
        case {"session": now.name, "id": float(step), "query": dict(query)} if step != now.history_step:
            session.follow({str(field): str(value) for field, value in query.items()})
            now.history_step = step


def hub() -> None:
    _mount(
        "hub",
        "hub",
        {},
        on_commit_change=_take_commit,
        on_map_change=_take_map_click,
        on_history_change=session.surely("hub", _take_history_step),
    )


def live(view: str) -> None:
    """A view, painted now and then kept up to date through a drag."""
    options = {"view": view, "lane": VIEWS[view].lane, "halfRate": VIEWS[view].half_rate}
    _mount("slot", f"view-{view}", options, render(view, session.scenario()))


def settled(name: str, **options: Any) -> Any:
    """A container for what is worked out on release. It fades during a drag, being out of date."""
    return st.container(key=f"settled-{name}", **options)


def still(*parts: Markup) -> None:
    st.html(str(tag("div.lab", *parts)))


def sliders(field: f.Field[Die]) -> None:
    options = {
        "field": field.name,
        "fallback": field.default,
        "lockField": f.LOCKS[field].name,
        "label": f"{field.name.capitalize()} die",
        "faces": session.scenario().die(field).faces,
    }
    _mount("die", f"sliders-{field.name}", options)


def dial(field: f.Field[Any], label: str, low: float, high: float, fair: float, step: float) -> None:
    _mount(
        "dial",
        f"dial-{field.name}",
        {"field": field.name, "label": label, "low": low, "high": high, "fair": fair, "step": step},
    )
