"""A URL parameter: its name, its default, and how it is read and written. Names and defaults are a promise."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from engine import InputError
from engine.inputs import as_int, between, one_of

from . import text

T = TypeVar("T")


class RetiredTextError(InputError):
    """Text that is refused when typed, but which a stored link may hold. There it keeps the meaning that it had."""

    def __init__(self, message: str, meant: str) -> None:
        super().__init__(message)
        self.meant = meant


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    name: str
    default: str
    read: Callable[[str], T]
    write: Callable[[T], str] = text.decimal
    choices: tuple[str, ...] = ()
    of_dice: bool = False
    """It says how dice are loaded, so the pin keeps it."""
    names_games: bool = False
    """Its text is one or more names from the registry."""
    kept: bool = False
    """Back and Forward leave it as it is."""


def choice(name: str, choices: Collection[str], default: str = "") -> Field[str]:
    def read(value: str) -> str:
        return one_of(value.strip().lower(), "It", choices)

    return Field(name, default or next(iter(choices)), read, choices=tuple(choices))


def flag(name: str, kept: bool = False) -> Field[bool]:
    return Field(name, "0", lambda value: bool(as_int(value, "It", 0, 1)), lambda on: str(int(on)), kept=kept)


def whole(name: str, default: int, what: str, low: int, high: int) -> Field[int]:
    return Field(name, str(default), lambda value: as_int(value, what, low, high))


def wholes(name: str, default: str, what: str, span: tuple[int, int], count: tuple[int, int]) -> Field[tuple[int, ...]]:
    return Field(name, default, lambda value: text.read_wholes(value, what, *span, *count), text.joined)


def share(name: str, default: str, what: str, low: int | Fraction = 0, high: int | Fraction = 1) -> Field[Fraction]:
    return Field(name, default, lambda value: between(value, what, low, high))


def optional(
    name: str,
    read: Callable[[str], T],
    write: Callable[[T], str] = text.decimal,
    default: str = "",
    of_dice: bool = False,
) -> Field[T | None]:
    """Empty text is None."""
    return Field(
        name,
        default,
        lambda value: read(value) if value.strip() else None,
        lambda value: "" if value is None else write(value),
        of_dice=of_dice,
    )


def names(name: str, default: str, fewest: int, most: int, names_games: bool = False) -> Field[tuple[str, ...]]:
    def read(value: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text.counted(value.lower(), fewest, most, "names")))

    return Field(name, default, read, text.joined, names_games=names_games)


def game(name: str, default: str) -> Field[str]:
    return Field(name, default, lambda value: value.strip().lower(), names_games=True)
