"""JSON with its lists left in the text, since a list of records takes thirty times the room once it is decoded."""

import json
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...inputs import InputError
from ...progress import checkpoint

MAX_DEPTH = 6
MAX_KEYS = 20_000

_decode = json.JSONDecoder().raw_decode
_TOKEN = re.compile(r"[^\s,:`]|\Z")


@dataclass(frozen=True)
class Items:
    """The items of a list, or a document on each line. They are decoded afresh on every pass."""

    text: str
    start: int
    closer: str

    def __iter__(self) -> Iterator[Any]:
        return (item for item, _ in self._with_ends())

    def end(self) -> int:
        """Just past the closer. Damage on the way is a ValueError."""
        last = deque(self._with_ends(), maxlen=1)
        return _next(self.text, last[0][1] if last else self.start) + 1

    def _with_ends(self) -> Iterator[tuple[Any, int]]:
        text, at, reported = self.text, self.start, self.start
        while text[(at := _next(text, at)) : at + 1] != self.closer:
            item, at = _decode(text, at)
            yield item, at
            if at > reported + 2**16:
                checkpoint((reported := at) / len(text))


def skim(text: str, start: int) -> Any:
    """The document that begins there, with `Items` for its outermost lists; or `Items`, if more documents follow."""
    document, end = _value(text, start, 0)
    if _next(text, end) == len(text):
        return document
    documents = Items(text, start, "")
    documents.end()
    return documents


def _next(text: str, at: int) -> int:
    found = _TOKEN.search(text, at)
    return found.start() if found else len(text)


def _value(text: str, at: int, depth: int) -> tuple[Any, int]:
    if depth > MAX_DEPTH:
        raise InputError("This JSON is nested too deeply to be a log of rolls.")
    if text.startswith("[", at):
        items = Items(text, at + 1, "]")
        return items, items.end()
    if not text.startswith("{", at):
        return _decode(text, at)
    record, at = {}, at + 1
    while not text.startswith("}", at := _next(text, at)):
        key, at = _decode(text, at)
        record[str(key)], at = _value(text, _next(text, at), depth + 1)
        if len(record) > MAX_KEYS:
            raise InputError(f"A JSON object may have {MAX_KEYS:,} keys at most. Save the rolls as a list, or as CSV.")
    return record, at + 1
