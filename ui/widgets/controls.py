"""Controls. Each is a description that `row` puts on the page; the browser builds it and commits its edits in order."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..room import Action, Download
from ..scenario import Changes, Field, GameEntry
from . import session
from .components import widget

Control = dict[str, Any]
Choices = Mapping[str, str] | Mapping[str, Mapping[str, str]]
"""The label of each value, or such mappings under headings."""


def row(name: str, *controls: Control | None, **options: Any) -> None:
    """Controls side by side, with the reason for any refusal beneath them.

    Every control also takes `help`, `width` in rem (0 stretches), `bare=True` to hide its label, and `disabled`.
    """
    widget("row", f"row-{name}", controls=[control for control in controls if control], **options)


def _bound(kind: str, target: Field[Any] | Action, label: str, options: dict[str, Any]) -> Control:
    """With an action in place of a field, give the `value` to show; the action gets `arguments`, then the new one."""
    binding = {"action": target.name} if isinstance(target, Action) else {"field": target.name}
    return {"kind": kind, "label": label, **binding, **options}


def _listed(choices: Choices) -> list[tuple[str, Any]]:
    return [(key, it if isinstance(it, str) else list(it.items())) for key, it in choices.items()]


def text(target: Field[Any] | Action, label: str, **options: Any) -> Control:
    """Also takes `placeholder`, and `lines` for a text area."""
    return _bound("text", target, label, options)


def select(target: Field[Any] | Action, label: str, choices: Choices, **options: Any) -> Control:
    return _bound("select", target, label, {"choices": _listed(choices), **options})


def switch(target: Field[Any] | Action, label: str, choices: Mapping[str, str], **options: Any) -> Control:
    """A few choices, all in sight."""
    return _bound("switch", target, label, {"choices": _listed(choices), **options})


def several(field: Field[Any], label: str, choices: Choices, most: int, fewest: int = 0, **options: Any) -> Control:
    return _bound("several", field, label, {"choices": _listed(choices), "most": most, "fewest": fewest, **options})


def check(field: Field[bool], label: str, **options: Any) -> Control:
    return _bound("check", field, label, options)


def dial(field: Field[Any], label: str, low: float, high: float, step: float, **options: Any) -> Control:
    """A slider for one number, which figures follow as they follow a face. `mark` ticks a value."""
    return _bound("dial", field, label, {"low": low, "high": high, "step": step, **options})


def button(label: str, does: Changes | Action, *arguments: object, **options: Any) -> Control:
    """`primary=True` fills it, and `page` is where it leads."""
    edit = {"action": does.name, "arguments": [*map(str, arguments)]} if isinstance(does, Action) else {"changes": does}
    return {"kind": "button", "label": label, **edit, **options}


def signal(label: str, name: str, value: str = "", **options: Any) -> Control:
    """A button that changes no field. `session.signal(name)` then gives [value, a number that no other press has]."""
    return {"kind": "button", "label": label, "signal": name, "value": value, **options}


def download(label: str, file: Download, **options: Any) -> Control:
    return {"kind": "button", "label": label, "download": file.file_name, **options}


def save_text(label: str, file_name: str, content: str, **options: Any) -> Control:
    """A download of what the script has already worked out."""
    return {"kind": "button", "label": label, "download": file_name, "content": content, **options}


def link(label: str, page: str, changes: Changes | None = None, **options: Any) -> Control:
    """To a page, carrying the scenario with these changes."""
    return {"kind": "link", "label": label, "page": page, "changes": changes or {}, **options}


def words(text: str, **options: Any) -> Control:
    """A few words among the controls."""
    return {"kind": "words", "label": text, **options}


def terms(game: str) -> list[Control]:
    """A control for each of a game's terms, and a way back to the usual ones."""
    scenario = session.scenario()
    each = scenario.entry(game).terms
    controls = [
        select(field, label, {it: it for it in field.choices})
        if field.choices
        else text(field, label, help=hint, width=width)
        for field, label, hint, width in each
    ]
    if any(term.field.name in scenario.query for term in each):
        controls.append(button("Usual terms", {term.field.name: term.field.default for term in each}))
    return controls


def games(entries: Sequence[GameEntry] | None = None) -> dict[str, dict[str, str]]:
    """Choices for `select` or `several`: these games, or all, under their groups."""
    grouped: dict[str, dict[str, str]] = {}
    for entry in session.scenario().schema.games.values() if entries is None else entries:
        grouped.setdefault(entry.group, {})[entry.name] = entry.title
    return grouped
