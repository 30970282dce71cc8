"""Dice and lists as people type them and as the URL holds them."""

import re
from collections.abc import Iterable

from engine import Dice, Die, InputError
from engine.dice import CRAPS_TOTALS
from engine.inputs import as_int

MAX_TEXT = 6000


def items(text: str) -> list[str]:
    """Split on commas or spaces; between semicolons, a comma is a decimal point."""
    if len(text) > MAX_TEXT:
        raise InputError(f"That is too long: the limit is {MAX_TEXT:,} characters.")
    text = " ".join(text.split()).strip("[]() ").replace(" /", "/").replace("/ ", "/").replace(" %", "%")
    text = text.replace(",", ".") if ";" in text else text
    return re.split(r" ?[,;] ?| ", text.rstrip(",;")) if text else []


def joined(values: Iterable[object]) -> str:
    return ",".join(map(str, values))


def counted(text: str, fewest: int, most: int, what: str) -> list[str]:
    parts = items(text)
    if not fewest <= len(parts) <= most:
        wanted = f"{most}" if fewest == most else f"{fewest} to {most}"
        raise InputError(f"Expected {wanted} {what}, but found {len(parts)}.")
    return parts


def read_die(text: str, fewest: int = 6, most: int = 6) -> Die:
    return Die(counted(text, fewest, most, "weights, one for each face"))


def read_pairs(text: str) -> Dice:
    weights = counted(text, 36, 36, "weights, one for each pair")
    return Dice.from_table([weights[row : row + 6] for row in range(0, 36, 6)])


def read_totals(text: str) -> Dice:
    return Dice.from_totals(dict(zip(CRAPS_TOTALS, counted(text, 11, 11, "weights, for 2 to 12"), strict=True)))


def read_wholes(text: str, what: str, low: int, high: int, fewest: int, most: int) -> tuple[int, ...]:
    return tuple(as_int(part, what, low, high) for part in counted(text, fewest, most, "numbers"))


def read_throws(text: str) -> tuple[tuple[int, int], ...]:
    """Two digits a throw."""
    if len(text) > MAX_TEXT:
        raise InputError(f"At most {MAX_TEXT // 2:,} throws can be tapped in. Download them, and start again.")
    if len(text) % 2 or text.strip("123456"):
        raise InputError("Tapped throws are pairs of digits from 1 to 6.")
    return tuple((int(first), int(second)) for first, second in zip(text[::2], text[1::2], strict=True))


def for_entry(die: Die) -> str:
    """Exact either way: probabilities if they are short, and otherwise whole weights."""
    return ", ".join(map(str, die.probabilities if sum(die.weights) < 100 else die.weights))
