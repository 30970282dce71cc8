"""Building HTML. Anything that is not already `Markup` is escaped, so users' text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """`name` may carry classes, as in "p.note.warn"; in an attribute's name, _ stands for -."""
    name, *classes = name.split(".")
    written = [f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items() if value is not None]
    if classes:
        written.append(f' class="{" ".join(classes)}"')
    inside = "".join([escape(child) for child in children if child is not None])
    return Markup(f"<{name}{''.join(written)}>{inside}</{name}>")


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
