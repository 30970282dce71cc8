"""Streamlit widgets tied to fields of the scenario."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from uuid import uuid4

import streamlit as st

from engine import InputError

from ..scenario.fields import Field
from ..scenario.scenario import Changes
from ..scenario.text import items, joined
from . import messages, session

TYPED = (st.text_input, st.text_area, st.number_input)


def on_edit(key: str, start: object, take: Callable[[Any], None]) -> Callable[[], None]:
    """A widget's `on_change`. Streamlit also calls that, with no edit, if the browser still has a widget now gone."""
    known = st.session_state.get(key, start)

    def changed() -> None:
        nonlocal known
        if (content := st.session_state.get(key, known)) != known:
            take(content)
            known = content

    return session.surely(key, changed)


def showing(
    widget: Callable[..., object],
    name: str,
    value: Any,
    take: Callable[[Any], None],
    *arguments: Any,
    may_stay: Callable[[Any], bool] = lambda _: False,
    **options: Any,
) -> None:
    """A widget that shows `value`, or other content that `may_stay`, and hands each edit to `take`.

    A new value gets a new widget. The browser sends every widget's content with each request, so one that was merely
    set could come back with its old content, which Streamlit would report as an edit.
    """
    keys = session.current().keys
    key = keys.setdefault(name, _new_key(name))
    if (content := st.session_state.get(key, value)) != value and not may_stay(content):
        key = keys[name] = _new_key(name)
        if widget is st.text_input and value:
            options["placeholder"] = value  # a new box is empty for its first frame
    if widget is st.selectbox:
        options["index"] = None if value is None else arguments[1].index(value)
    else:
        options["value" if widget in TYPED else "default"] = value
    widget(*arguments, key=key, on_change=on_edit(key, value, take), **options)


def _new_key(name: str) -> str:
    """`focus.js` knows a control's widgets by all but the last part."""
    return f"control-{name}--{uuid4().hex}"


def bound(
    widget: Callable[..., object],
    name: str,
    value: object,
    changes: Callable[[Any], Changes],
    *arguments: Any,
    **options: Any,
) -> None:
    """A widget whose edits make `changes`. Refused input stays in it, and so does another spelling of the value."""
    now = session.current()

    def may_stay(content: object) -> bool:
        if now.problem and now.problem[0] == name:
            return True
        with suppress(InputError):
            return widget in TYPED and content != "" and now.scenario.changed(changes(content)) == now.scenario
        return False

    def take(content: object) -> None:
        session.change(changes(content), name)

    showing(widget, name, value, take, *arguments, may_stay=may_stay, **options)


def problem(*keys: str) -> None:
    refused = session.current().problem
    if refused and refused[0] in keys:
        messages.error(f"{refused[1]} The last good value is still in force.")


def _field(widget: Callable[..., object], field: Field[Any], value: object, *arguments: Any, **options: Any) -> None:
    def changes(chosen: object) -> Changes:
        return {field.name: joined(chosen) if isinstance(chosen, list) else str(chosen)}

    bound(widget, field.name, value, changes, *arguments, **options)


def text(field: Field[Any], label: str, width: Any = 130, **options: Any) -> None:
    _field(st.text_input, field, session.scenario().text(field), label, width=width, **options)


def select(
    field: Field[Any], label: str, choices: Mapping[str, str], width: Any = 200, shown: str = "", **options: Any
) -> None:
    value = shown or session.scenario().text(field)
    choices = choices if value in choices else {**choices, value: value}
    _field(st.selectbox, field, value, label, list(choices), format_func=choices.get, width=width, **options)


def switch(field: Field[Any], label: str, choices: Mapping[str, str], **options: Any) -> None:
    value = session.scenario().text(field)
    _field(st.segmented_control, field, value, label, list(choices), format_func=choices.get, required=True, **options)


def several(field: Field[Any], label: str, choices: Mapping[str, str], **options: Any) -> None:
    value = items(session.scenario().text(field))
    _field(st.multiselect, field, value, label, list(choices), format_func=choices.get, select_all=False, **options)


def button(label: str, changes: Changes, **options: Any) -> None:
    st.button(label, on_click=session.change, args=(changes,), **options)


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def problems_of(fields: Sequence[Field[Any]]) -> None:
    problem(*(field.name for field in fields))
