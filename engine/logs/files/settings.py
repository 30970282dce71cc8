"""What programs print: "Die 1: 3, Die 2: 4" on each line, or counts such as {1: 17, 2: 20} on one."""

import re
from collections.abc import Iterator
from itertools import islice

from ..cells import has_number
from .sheet import SAMPLE, Row, Sheet
from .text import pieces

_SETTING = re.compile(r"([^\W\d_]{1,20}(?:[ _][^\W\d_]{1,20})?[ _#]{0,2}\d?) ?[:=] ?([-+]?\d+)(?![.:/-]?\d)")
_COUNT = re.compile(r"'?(\d{1,3})'?(?:: | ?= ?)(\d+)")
_COUNTS = re.compile(
    rf"^(?:Counter\()?\{{?((?:{_COUNT.pattern}(?:[,;\t] ?| |(?=\}}|$))){{4,}})\}}?\)?$", re.MULTILINE | re.IGNORECASE
)


def settings_sheet(text: str) -> Sheet | None:
    """None if the text is neither."""
    if len(text) < 3000 and len(found := list(_COUNTS.finditer(text))) == 1:
        title, counts = _COUNTS.sub("", text).strip(), _COUNT.findall(found[0][1])
        if "\n" not in title and len(dict(counts)) == len(counts):
            return Sheet(lambda: enumerate([[title], ["roll", "count"], *map(list, counts)], -1))
    top = [line[:500] for _, line in islice(pieces(text, heads=True), SAMPLE // 10) if has_number(line[:500])]
    keys = [names for line in top if len(set(names := [name for name, _ in _SETTING.findall(line)])) == len(names) > 1]
    if 2 * len(keys) <= len(top) or len(keys) < 2 or any(names[0] != keys[0][0] for names in keys):
        return None
    blank = {name: "" for names in keys for name in names}

    def records() -> Iterator[Row]:
        started = False
        for number, line in pieces(text):
            settings = {name: value for name, value in _SETTING.findall(line) if name in blank}
            if settings and not started:
                started = True
                yield number - 1, list(blank)
            rest = _SETTING.sub(lambda it: "" if it[1] in blank else it[0], line).strip(" ,;\t|")
            yield number, [*(blank | settings).values(), f"“{rest}”" if rest else ""] if started else [line]

    return Sheet(records, written=lambda: pieces(text))
