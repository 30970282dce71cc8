"""What one cell of a log can mean."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from .log import MAX_FACE, Value

_WHOLE = re.compile(r"\+?(\d{1,15})(?:[.,]0*)?", re.ASCII)
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?e\+?(?:0?\d|1[0-4])", re.ASCII)
_PAIR = re.compile(r"[\[({]?(0|[1-9]\d?) ?(?:[-–—+/x×&,;|_ ]|and) ?(0|[1-9]\d?)[\])}]?(?: ?= ?(\d+))?", re.ASCII)
_CLOCKLESS = re.compile(r"([1-6]):([1-6])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.' ]\d{3}){1,4}", re.ASCII)
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|apr|avr|abr|ma[yi]|ju[ni]|ene)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d\d?(?:[-,./ ]+\d+)?"
    r"|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}[-/]\d\d?[-/]\d\d?(?:[ T]00:00:00)?",
    re.IGNORECASE,
)
_FAILED = re.compile(r"nan|-?inf(?:inity)?|#?n/?[av]|#[a-z/0]+[!?]", re.IGNORECASE)
_GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\u200b\ufeff")


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:200]).translate(_GLYPHS).split(" #")[0]
    return " ".join(text.strip(" \t\"'=").lower().split())


@lru_cache(maxsize=4096)
def value_of(cell: str) -> Value | None:
    """A whole number, a pair such as 3-4 or [3, 4], or None."""
    text = _plain(cell)
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if _EXPONENT.fullmatch(text):
        number = Fraction(text.replace(",", "."))
        return int(number) if number.denominator == 1 else None
    if match := _PAIR.fullmatch(text):
        pair = int(match[1]), int(match[2])
        return pair if max(pair) <= MAX_FACE and int(match[3] or sum(pair)) == sum(pair) else None
    if match := _CLOCKLESS.fullmatch(text):
        return int(match[1]), int(match[2])
    return None


def count_of(cell: str) -> int | None:
    """A count, perhaps with its thousands grouped. An empty cell or a dash is none seen."""
    text = _plain(cell)
    if text in ("", "-", "–"):
        return 0
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    value = value_of(text)
    return value if isinstance(value, int) else None


def is_failed_number(cell: str) -> bool:
    """What a spreadsheet or a program writes in place of a number, such as #N/A or NaN."""
    return bool(_FAILED.fullmatch(cell.strip(' "')))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def is_two_digit_pair(value: object) -> bool:
    return isinstance(value, int) and 1 <= value // 10 <= 6 and 1 <= value % 10 <= 6
