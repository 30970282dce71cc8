"""Dice and lists as people type them and as the URL holds them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from engine import Die, InputError
from engine.inputs import as_int, quoted

MAX_TEXT = 6000
_GROUPED = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")


def items(text: str) -> list[str]:
    """Split on commas or spaces. Between semicolons, a comma is a decimal point."""
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: the limit is {MAX_TEXT:,} characters.")
    text = " ".join(text.split()).strip("[]() ").replace(" /", "/").replace("/ ", "/").replace(" %", "%")
    if ";" in text:
        text = text.replace(",", ".")
    return re.split(r" ?[,;] ?| ", text.rstrip(",;")) if text else []


def joined(values: Iterable[object]) -> str:
    return ",".join(map(str, values))


def counted(text: str, fewest: int, most: int, what: str) -> list[str]:
    """So many items. Where spaces separate them, the comma of 1,000 may only group digits: the count must tell."""
    parts = items(text)
    if " " in text.strip() and ";" not in text and (number := _GROUPED.search(text)):
        grouped = items(_GROUPED.sub(lambda it: it[0].replace(",", ""), text))
        as_list = fewest <= len(parts) <= most and not any(re.match(r"0\d", part) for part in parts)
        if as_list and fewest <= len(grouped) <= most:
            raise InputError(f"{quoted(number[0])} may be one number or several. Leave out its comma, or add a space.")
        parts = parts if as_list else grouped
    if not fewest <= len(parts) <= most:
        wanted = f"{most}" if fewest == most else f"{fewest} to {most}"
        raise InputError(f"Expected {wanted} {what}, but found {len(parts)}.")
    return parts


def read_die(text: str, fewest: int = 6, most: int = 6) -> Die:
    return Die(counted(text, fewest, most, "weights, one for each face"))


def read_wholes(text: str, what: str, low: int, high: int, fewest: int, most: int) -> tuple[int, ...]:
    return tuple(as_int(part, what, low, high) for part in counted(text, fewest, most, "numbers"))


def decimal(value: object) -> str:
    """0.05 rather than 1/20, where that is exact."""
    if isinstance(value, Fraction) and value.denominator > 1 and Fraction(repr(float(value))) == value:
        return repr(float(value))
    return "" if value is None else str(value)
