"""House terms: reading them from numbers or text, and writing them back as text."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ..inputs import InputError, as_fraction, between, one_of, quoted

MAX_PAY = 10**12
MAX_ODDS = 1000


class Term(NamedTuple):
    """One thing about a bet that a house can change."""

    default: Any
    read: Callable[[object], Any]
    label: str
    choices: tuple[str, ...] = ()


def read_pay(value: object) -> Fraction:
    """What a win pays "to 1", from 30, "7:6", "7 to 6", or "31 for 1", which counts the stake in."""
    words = re.split(r"(:|to|for)", value.lower()) if isinstance(value, str) else []
    if len(words) == 3:
        won, staked = as_fraction(words[0], "A pay"), as_fraction(words[2], "A pay")
        if staked <= 0:
            raise InputError(f"A pay needs a stake above zero, not {quoted(value)}.")
        pay = won / staked - (words[1] == "for")
    else:
        pay = as_fraction(value, "A pay")
    if not Fraction(1, MAX_PAY) <= pay <= MAX_PAY:
        raise InputError(f"A pay must be above zero and at most {MAX_PAY:,} to 1, not {quoted(value)}.")
    return as_fraction(pay, "A pay")


def pay(default: int | Fraction, label: str = "Pays") -> Term:
    return Term(Fraction(default), read_pay, label)


def pay_table(default: Mapping[Any, int], tiers: Collection[Hashable] | None = None) -> Term:
    """Pays by ending. With `tiers`, a table replaces the default and unlisted tiers lose; otherwise it amends it."""

    def read(value: object) -> dict[Hashable, Fraction]:
        if isinstance(value, str) and all(entry.count("=") == 1 for entry in re.split("[,;]", value)):
            value = dict(entry.split("=") for entry in re.split("[,;]", value.replace(" ", "")))
        if not isinstance(value, Mapping) or not value:
            raise InputError(f"The pays must be a table such as {written(default)}, not {quoted(value)}.")
        given = {one_of(tier, "A pay tier", tiers or default): read_pay(amount) for tier, amount in value.items()}
        if tiers:
            return {tier: given[tier] for tier in tiers if tier in given}
        return {tier: given.get(tier, Fraction(amount)) for tier, amount in default.items()}

    return Term(read(default), read, "Pay table")


def choice(label: str, *choices: Hashable) -> Term:
    return Term(
        choices[0], lambda value: one_of(value, f"The {label.lower()}", choices), label, tuple(map(str, choices))
    )


def _read_odds(value: object) -> Fraction | str:
    if isinstance(value, str):
        value = value.strip().lower().removesuffix("x").removesuffix("×")
        if value == "3-4-5":
            return value
    return between(value, "The odds (a multiple, or 3-4-5)", 0, MAX_ODDS)


ODDS = Term(Fraction(0), _read_odds, "Odds")


def written(value: object) -> str:
    """A term as text that reads back to the same value."""
    if isinstance(value, Mapping):
        return ", ".join(f"{tier}={written(amount)}" for tier, amount in value.items())
    return str(value)
