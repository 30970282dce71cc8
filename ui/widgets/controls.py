"""Streamlit widgets tied to fields of the scenario."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from ..scenario.fields import Field
from ..scenario.scenario import Changes
from ..scenario.text import items, joined
from . import messages, session


def bound(
    widget: Callable[..., object],
    key: str,
    value: object,
    changes: Callable[[Any], Changes],
    *arguments: Any,
    **options: Any,
) -> None:
    """A widget that shows `value` and makes `changes`. Refused input stays in it, with the reason beneath."""
    now = session.current()
    if key not in st.session_state or now.shown.get(key) != value:
        st.session_state[key] = now.shown[key] = value

    def take() -> None:
        session.change(changes(st.session_state[key]), key)
        if not now.problem:
            now.shown.pop(key, None)

    widget(*arguments, key=key, on_change=take, **options)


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
