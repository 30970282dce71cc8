"""JSON as sheets: a list of rolls or of records, lists side by side, or counts by face."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

from ...inputs import InputError
from ..cells import has_number, value_of
from ..log import Skipped
from .lazy_json import Items, skim
from .sheet import SAMPLE, Row, Sheet

MAX_JSON = 40 * 2**20
MAX_CONTAINERS = 2_100_000
"""One item of a list is decoded whole, and each list or object in it takes some hundreds of bytes."""

Table = Callable[[], Iterable[Any]]

# A bare list on one line reads as well as text, and in far less memory.
_NEEDS_PARSING = re.compile(r'\s*(?:\{\s*"|\[\s*\{|\[[ \t]*\n|\[\s*\[\s*\n|\[\s*\[[^][]*,[^][]*,[^][]*\]\s*,)')
_START = re.compile(r"^[ \t]*[\[{]", re.MULTILINE)


def json_sheets(text: str) -> dict[str, Sheet]:
    """Empty if this is not JSON. Its "lines" are the items of a list, counted from 1."""
    start = _START.search(text, 0, 2000)
    if not start or not _NEEDS_PARSING.match(text, start.start(), start.start() + 2000):
        return {}
    if len(text) > MAX_JSON or text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise InputError(
            f"JSON may be {MAX_JSON >> 20} MB at most, with {MAX_CONTAINERS:,} lists and objects. Save it as CSV."
        )
    try:
        document = skim(text, start.start())
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        if '"' not in text and "{" not in text and not re.search(r"\[[ \t]*\n", text):
            return {}
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"This JSON is damaged{where}. Mend it there, or save the rolls as CSV.") from None
    notes = [text[: start.start()].strip()]
    tables = dict(_tables("", document, notes))
    comments = {
        -at: Skipped(0, note[:100], "a note beside the rolls") for at, note in enumerate(notes) if has_number(note)
    }
    found = {name: Sheet(partial(_rows, name, items), comments=comments) for name, items in tables.items()}
    return found if len(found) > 1 else {"": next(iter(found.values()), Sheet(lambda: iter(())))}


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, Items | list | dict)


def _is_run(items: Iterable[Any]) -> bool:
    return all(map(_is_scalar, islice(items, SAMPLE)))


def _tables(name: str, value: Any, notes: list[str]) -> Iterator[tuple[str, Table]]:
    """Each list of rolls or records, by name. What is left over goes into `notes`."""
    if isinstance(value, Items):
        yield name, value.__iter__
    elif not isinstance(value, dict):
        notes.append(f"{name}: {value}")
    elif len(value) > 1 and all(value_of(key) is not None for key in value):
        yield (
            name,
            partial(map, list, value.items()) if _is_run(value.values()) else partial(map, _whole, value.values()),
        )
    else:
        columns = {key: _without_index(item) for key, item in value.items()}
        runs = {key: item for key, item in columns.items() if isinstance(item, Items | list) and _is_run(item)}
        if len(runs) > 1:
            yield name or "lists", lambda: map(list, chain([runs], zip_longest(*runs.values())))
        for key, item in value.items():
            if len(runs) < 2 or key not in runs:
                yield from _tables(f"{name} {key}".strip(), item, notes)


def _without_index(value: Any) -> Any:
    """pandas writes a column as {"0": 4, "1": 6, …}. A short one may be the counts of a die marked from 0."""
    indexed = isinstance(value, dict) and len(value) > 20 and list(value) == list(map(str, range(len(value))))
    return list(value.values()) if indexed else value


def _whole(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    return list(value) if isinstance(value, Items) else value


def _cell(value: Any) -> str:
    if type(value) is list and all(map(_is_scalar, value)):
        return ("-" if len(value) == 2 else " ").join(map(_cell, value))
    return "" if value is None else str(value)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """A record within a record gives columns such as "dice red", and a list of three dice "dice 1" to "dice 3"."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) is dict:
            flat |= {f"{key} {inner}": item for inner, item in value.items()}
        elif type(value) is list and 2 < len(value) <= 30:
            flat |= {f"{key} {at}": item for at, item in enumerate(value, 1)}
        else:
            flat[key] = value[0] if type(value) is list and len(value) == 1 else value
    return flat


def _rows(name: str, items: Table) -> Iterator[Row]:
    keys = {key: "" for item in islice(items(), SAMPLE) if type(item) is dict for key in _flat(item)}
    if keys or (name and _is_run(items())):
        yield 0, list(keys) or [name]
    for number, item in enumerate(items(), 1):
        values = (keys | _flat(item)).values() if type(item) is dict else item if type(item) is list else [item]
        yield number, list(map(_cell, values))
