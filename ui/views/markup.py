"""Building HTML. Anything that is not already `Markup` is escaped, so users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

_SPECIAL = re.compile("[&<>\"']")


def _escaped(text: str) -> str:
    """Most text has nothing to escape, and looking is quicker than making a `Markup` of it."""
    return escape(text) if _SPECIAL.search(text) else text


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """`name` may carry classes, as in "p.note.warn"; in an attribute's name, _ stands for -."""
    name, _, classes = name.partition(".")
    html = f'<{name} class="{classes.replace(".", " ")}"' if classes else f"<{name}"
    for key, value in attributes.items():
        if value is not None:
            html += f' {key.replace("_", "-")}="{_escaped(str(value))}"'
    inside = [child if isinstance(child, Markup) else _escaped(str(child)) for child in children if child is not None]
    return Markup(f"{html}>{''.join(inside)}</{name}>")


def tone(value: float) -> str:
    """The class for a gain or a loss to the player."""
    return "gain" if value > 0 else "loss" if value < 0 else "even"


def stat(label: str, value: object, detail: object = "", kind: str = "plain") -> Markup:
    return tag(f"div.stat.{kind}", tag("dt", label), tag("dd.value", value), tag("dd.detail", detail))


def stats(*each: Markup) -> Markup:
    return tag("dl.stats", *each)


def note(text: object, kind: str = "plain") -> Markup:
    return tag(f"p.note.{kind}", text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], kind: str = "plain") -> Markup:
    """A "steady" table keeps its column widths whatever the numbers do."""
    head = tag("thead", tag("tr", *(tag("th", name, scope="col") for name in header)))
    body = (tag("tr", tag("th", row[0], scope="row"), *(tag("td", cell) for cell in row[1:])) for row in rows)
    return tag(f"div.scrolls.{kind}", tag("table.figures", head, tag("tbody", *body)), tabindex=0)


def choose(name: str, field: str, value: str, *children: object, **attributes: object) -> Markup:
    """A button that sets one field of the scenario."""
    return tag(name, *children, type="button", data_field=field, data_set=value, **attributes)


def ratio(top: object, bottom: object) -> Markup:
    return tag("span.ratio", tag("span", top), tag("span.unseen", " over "), tag("span", bottom))
