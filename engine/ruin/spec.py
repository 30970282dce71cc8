"""The terms of a night: the money, when to stop, how the stake moves, and the table's limits."""

from fractions import Fraction
from typing import NamedTuple

from ..games.progressions import PROGRESSIONS
from ..games.terms import slug
from ..inputs import Amount, InputError, as_int, between, one_of

MAX_MONEY = 10**9
MAX_ROLLS = 20_000


class BankrollSpec(NamedTuple):
    start: Fraction
    stake: Fraction
    goal: Fraction | None
    rolls: int | None
    progression: str
    table_max: Fraction | None
    chip: Fraction | None


def read_money(value: object, what: str) -> Fraction:
    return between(value, what, Fraction(1, 100), MAX_MONEY)


def read_progression(value: object) -> str:
    return one_of(slug(value) if isinstance(value, str) else value, "The progression", PROGRESSIONS)


def read_spec(
    start: Amount,
    stake: Amount,
    goal: Amount | None = None,
    rolls: int | None = None,
    progression: str = "flat",
    table_max: Amount | None = None,
    chip: Amount | None = None,
) -> BankrollSpec:
    def optional(value: Amount | None, what: str) -> Fraction | None:
        return None if value is None else read_money(value, what)

    spec = BankrollSpec(
        read_money(start, "The bankroll"),
        read_money(stake, "The stake"),
        optional(goal, "The goal"),
        None if rolls is None else as_int(rolls, "The number of rolls", 0, MAX_ROLLS),
        read_progression(progression),
        optional(table_max, "The table's maximum"),
        optional(chip, "The chip"),
    )
    if spec.goal is None and spec.rolls is None:
        raise InputError("Set a goal or a number of rolls, or the night may never end.")
    if spec.goal is not None and spec.goal <= spec.start:
        raise InputError("The goal must be above the bankroll.")
    return spec
