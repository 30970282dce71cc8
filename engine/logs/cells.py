"""What one cell of a log can mean."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from .log import MAX_FACE, Value

FORMULA = "=FORMULA()"
"""Stands for a workbook's formula whose value was not stored."""
FIRST_PAIR = 10_000
"""A value's code fits 16 bits: a number below this is its own code, and the pairs follow."""

_WHOLE = re.compile(r"\+?(\d{1,15})(?:[.,]0*|l)?", re.ASCII)  # R writes a whole number as 4L
_CALLED = re.compile(
    r"(?:nat(?:ural)?|crit) ?(\d\d?)!*|(\d\d?) ?(?:[*!]+|\((?:nat|crit|fumble|hard|easy|point|out)[a-z !]*\))"
    r"|(?:h|hard ?|easy ?)(4|6|8|10)|(4|6|8|10) ?(?:h|e|hard|easy)|(7)[- ]?(?:o|so|out)"
)
"""A roll with the table's own name for it: nat 20, 8 hard, 7 out."""
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,24})?e\+?(?:0{0,2}\d|1[0-4])", re.ASCII)
_PAIR = re.compile(r"[\[({]?(0|[1-9]\d?) ?(?:[-–—+/x×&,;|_ ]|and) ?(0|[1-9]\d?)[\])}]?(?: ?= ?(\d+))?", re.ASCII)
_CLOCKLESS = re.compile(r"([1-6]):([1-6])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.' ]\d{3}){1,4}", re.ASCII)
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|apr|avr|abr|ma[yi]|ju[nil]|aug|sep|o[ck]t|nov|de[cz]|ene)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+(?:\d{{4}}|\d\d?(?:[-,./ ]+\d+)?)"
    r"|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}[-/]\d\d?[-/]\d\d?(?:[ T]00:00:00)?",
    re.IGNORECASE,
)
_PAIR_AS_TIME = re.compile(r"0?[1-6]:0[1-6](?::00)?(?: ?am)?", re.IGNORECASE)
_FAILED = re.compile(r"nan|-?inf(?:inity)?|#?n/?[av]|#[a-z/0]+[!?]", re.IGNORECASE)
GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\u200b\ufeff")

TURNED_INTO = (
    "A spreadsheet has turned pairs like {0} into {1}. Format the column as text before typing, or give each die a "
    "column of its own."
)
TURNED_INTO_DATES = TURNED_INTO.format("3-4", "dates, and their order cannot be recovered")
TURNED_INTO_TIMES = TURNED_INTO.format("3:4", "times, like 3:04") + " To mend this file, replace “:0” with “-”."
NO_STORED_VALUE = (
    "The rolls are formulas with no stored value. Open the file in a spreadsheet and save it again, or copy the "
    "cells and paste them as values."
)


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:200]).translate(GLYPHS).split(" #")[0]
    return " ".join(text.strip(" \t\"'=").lower().split())


@lru_cache(maxsize=4096)
def value_of(cell: str) -> Value | None:
    """A whole number, a pair such as 3-4 or [3, 4], or None."""
    text = _plain(cell)
    if match := _WHOLE.fullmatch(text):
        return int(match[1])
    if match := _CALLED.fullmatch(text):
        return int(next(filter(None, match.groups())))
    if _EXPONENT.fullmatch(text):
        number = Fraction(text.replace(",", "."))
        return int(number) if number.denominator == 1 else None
    if match := _PAIR.fullmatch(text):
        pair = int(match[1]), int(match[2])
        return pair if int(match[3] or sum(pair)) == sum(pair) else None
    if match := _CLOCKLESS.fullmatch(text):
        return int(match[1]), int(match[2])
    return None


def number_of(cell: str) -> int | None:
    value = value_of(cell)
    return value if isinstance(value, int) else None


def encode(value: Value | None) -> int | None:
    """None for what no dice could show."""
    if isinstance(value, tuple):
        return FIRST_PAIR + value[0] * (MAX_FACE + 1) + value[1] if max(value) <= MAX_FACE else None
    return value if value is not None and value < FIRST_PAIR else None


def decode(code: int) -> Value:
    return code if code < FIRST_PAIR else divmod(code - FIRST_PAIR, MAX_FACE + 1)


@lru_cache(maxsize=4096)
def code_of(cell: str) -> int | None:
    return encode(value_of(cell))


def count_of(cell: str) -> int | None:
    """A count, perhaps with its thousands grouped. An empty cell or a dash is none seen."""
    text = re.sub(r"^[x×] ?(?=\d)|(?<=\d) ?(?:[x×]|times)$", "", _plain(cell))
    if text in ("", "-", "–"):
        return 0
    return int(re.sub(r"\D", "", text)) if _GROUPED.fullmatch(text) else number_of(text)


def has_number(text: str) -> bool:
    """Whether a number stands in it by itself, as it does not in "die1"."""
    return bool(re.search(r"(?<![^\W\d_])\d", text))


def is_failed_number(cell: str) -> bool:
    """What a spreadsheet or a program writes in place of a number, such as #N/A or NaN."""
    return bool(_FAILED.fullmatch(cell.strip(' "'))) or is_formula(cell)


def is_formula(cell: str) -> bool:
    return bool(re.match(r'\s*"?=\s*[A-Za-z]', cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def is_pair_as_time(cell: str) -> bool:
    return bool(_PAIR_AS_TIME.fullmatch(cell.strip()))


def is_two_digit_pair(value: object) -> bool:
    return isinstance(value, int) and 1 <= value // 10 <= 6 and 1 <= value % 10 <= 6
