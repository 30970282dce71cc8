"""The night: how it is played, with how much, and until when."""

from collections.abc import Callable
from typing import TypeVar

from engine.games import ODDS as ODDS_TERM
from engine.games import PROGRESSIONS, read_spread, written_spread
from engine.inputs import as_int
from engine.ruin import MAX_ROLLS, read_money, read_progression

from ...scenario import Field, field

T = TypeVar("T")

MOST_PLAYS = 3
_NO_LIMIT = ("none", "no limit", "no", "unlimited", "exact", "exact pays")


def _limit(name: str, read: Callable[[str], T], default: str = "") -> Field[T | None]:
    """Empty, or the words that an empty box shows."""
    return field.optional(name, lambda it: None if it.strip().lower() in _NO_LIMIT else read(it), default=default)


PLAY = field.names("play", "pass", 1, MOST_PLAYS, names_games=True)
START = Field("start", "100", lambda value: read_money(value, "The bankroll"))
STAKE = Field("stake", "10", lambda value: read_money(value, "The stake"))
GOAL = _limit("goal", lambda value: read_money(value, "The goal"), default="200")
ROLLS = _limit("rolls", lambda value: as_int(value, "The number of rolls", 1, MAX_ROLLS))
ODDS = Field("odds", "3-4-5", ODDS_TERM.read)
SPREAD = Field("spread", "pass:10,place-6:12,place-8:12,field:5", read_spread, written_spread)
PROGRESSION = Field("progression", "flat", read_progression, choices=tuple(PROGRESSIONS))
TABLE_MAX = _limit("table_max", lambda value: read_money(value, "The table's maximum"))
CHIP = _limit("chip", lambda value: read_money(value, "The chip"))
VIEW = field.choice("night", ("course", "progressions"))
FIELDS = (PLAY, START, STAKE, GOAL, ROLLS, PROGRESSION, TABLE_MAX, CHIP, VIEW)
