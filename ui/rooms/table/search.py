"""The ranking's rows: every bet, system and progression, and the words that find each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.games import PROGRESSIONS, STRATEGIES

from ...figures import Numbers, stock
from ...scenario import Schema
from .board import LISTED
from .fields import SYSTEMS

UNDER_A_PROGRESSION = "pass"


class Row(NamedTuple):
    key: str
    title: str
    group: str
    game: str | None
    """Whose edge it has. None for a game that is not on the table, which is opened to be seen."""
    link: Numbers
    words: tuple[str, ...]


def _words(*texts: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", " ".join(texts).lower())))


def _rows(schema: Schema) -> Iterator[Row]:
    of_systems = {schema.game(name).group for name in STRATEGIES}
    for name, entry in schema.games.items():
        group = SYSTEMS if entry.group in of_systems else entry.group.lower()
        words = _words(name, entry.title, entry.group, group, *entry.keywords)
        yield Row(name, entry.title, group, name if name in LISTED else None, stock.link_to("table", bet=name), words)
    for name, (title, _, keywords, *_) in PROGRESSIONS.items():
        if name != "flat":  # whatever the stakes, each unit wagered meets the edge of the bet beneath them
            link = stock.link_to("bankroll", play=UNDER_A_PROGRESSION, progression=name)
            words = _words(title, SYSTEMS, *keywords)
            yield Row(f"progression {name}", f"{title} on pass", SYSTEMS, UNDER_A_PROGRESSION, link, words)


@lru_cache(maxsize=8)
def found(schema: Schema, search: str) -> list[Row]:
    """The rows that have, for each word of the search, one that starts with it. A number must match in whole."""
    wanted = _words(search)
    return [
        row
        for row in _rows(schema)
        if (row.game or row.group == SYSTEMS or wanted)
        and all(any(it == word or (it.startswith(word) and not word.isdigit()) for it in row.words) for word in wanted)
    ]
