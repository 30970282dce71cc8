"""Every URL parameter: its name, its default, and how it is read and written. These names are a promise."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from engine import Dice, Die
from engine.explore.paths import Face
from engine.explore.space import LOADS, MEASURES
from engine.games import terms
from engine.games.catalogue import CATALOGUE, term_for
from engine.games.crooked import MAX_ROLLS_PER_SEVEN
from engine.games.strategies import STRATEGIES
from engine.inputs import as_int, between, one_of
from engine.logs.posterior import PRIOR, read_prior
from engine.ruin.bankroll import MAX_ROLLS, read_money

from . import text

T = TypeVar("T")

MAX_SIDES = 20
MAX_CUTOFF = 20_000
MAX_REPEATS = 9
DUEL, OWN = "duel", "own"
GAMES = (*CATALOGUE, OWN, DUEL)
PLAYS = (*STRATEGIES, *GAMES)


def decimal(value: object) -> str:
    """0.05 rather than 1/20, where that is exact."""
    if isinstance(value, Fraction) and value.denominator > 1 and Fraction(repr(float(value))) == value:
        return repr(float(value))
    return "" if value is None else str(value)


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    name: str
    default: str
    read: Callable[[str], T]
    write: Callable[[T], str] = decimal
    choices: tuple[str, ...] = ()


def _choice(name: str, choices: Collection[str], default: str = "") -> Field[str]:
    return Field(name, default or next(iter(choices)), lambda it: one_of(it, "It", choices), choices=tuple(choices))


def _several(name: str, default: str, choices: tuple[str, ...], fewest: int, most: int) -> Field[tuple[str, ...]]:
    def read(value: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one_of(it, "Each", choices) for it in text.counted(value, fewest, most, "choices")))

    return Field(name, default, read, text.joined, choices)


def _wholes(
    name: str, default: str, what: str, span: tuple[int, int], count: tuple[int, int]
) -> Field[tuple[int, ...]]:
    return Field(name, default, lambda value: text.read_wholes(value, what, *span, *count), text.joined)


def _optional(
    name: str, read: Callable[[str], T], write: Callable[[T], str] = decimal, default: str = ""
) -> Field[T | None]:
    return Field(name, default, lambda it: read(it) if it.strip() else None, lambda it: "" if it is None else write(it))


def _weights(dice: Die | Dice) -> str:
    return text.joined(dice.weights)


def _share(
    name: str, default: str, what: str, low: Fraction = Fraction(0), high: Fraction = Fraction(1)
) -> Field[Fraction]:
    return Field(name, default, lambda value: between(value, what, low, high))


def _face(name: str, default: str) -> Field[Face]:
    def read(value: str) -> Face:
        die, _, number = value.partition("-")
        return Face(one_of(die, "The die", ("first", "second", "both")), as_int(number, "The face", 1, MAX_SIDES))

    return Field(name, default, read, lambda face: f"{face.die}-{face.number}")


def _read_faces(value: str) -> tuple[int, ...]:
    return text.read_wholes(value, "A face", 0, MAX_SIDES, 6, 6)


# The dice
FIRST, SECOND = (Field(name, "1,1,1,1,1,1", text.read_die, _weights) for name in ("first", "second"))
RED, BLUE = (Field(name, "1,1,1,1", lambda it: text.read_die(it, 2, MAX_SIDES), _weights) for name in ("red", "blue"))
SPOTS = {die: Field(f"{die.name}_faces", "1,2,3,4,5,6", _read_faces, text.joined) for die in (FIRST, SECOND)}
LOCKS = {
    die: _wholes(f"{die.name}_locked", "", "A locked face", (1, MAX_SIDES), (0, MAX_SIDES))
    for die in (FIRST, SECOND, RED, BLUE)
}
PAIRS = _optional("pairs", text.read_pairs, _weights)
TOTALS = _optional("totals", text.read_totals, _weights)
SEVENS = _optional("sevens", lambda value: between(value, "Rolls per seven", 1, MAX_ROLLS_PER_SEVEN))
MODELS: tuple[Field[Any], ...] = (PAIRS, TOTALS, SEVENS)
"""Ways to give the throw as a whole. At most one is in force, in place of the sliders."""
ESTIMATE = _optional("estimate", lambda value: as_int(value, "The number of rolls", 1, 10**12))

# Make 'Em All
COLLECT = _choice("collect", ("make-em-all", "small", "tall", OWN))
TARGETS = _wholes("targets", "6,8", "A total", (2, 12), (1, 11 * MAX_REPEATS))
STOPS = _wholes("stops", "7", "A total", (2, 12), (0, 10))
LIVES = Field("lives", "1", lambda value: as_int(value, "The number of lives", 1, 20))
OWN_PAYS = Field("own.pays", "1", terms.read_pay)
CUTOFF = Field("cutoff", "1000", lambda value: as_int(value, "The cut-off", 1, MAX_CUTOFF))

# The table
BET = _choice("bet", GAMES)
SORT = _choice("sort", ("best", "worst", "change", "fair", "name"))
SHOW = _choice("show", ("all", "player", *dict.fromkeys(entry.group.lower() for entry in CATALOGUE.values())))
TICKET = Field("ticket", "2.5", lambda value: read_money(value, "The ticket price"))

# What if
MEASURE = _choice("measure", MEASURES)
TOOL = _choice("tool", ("sweep", "map", "best", "notice"))
ALSO = _several("also", "", GAMES[:-1], 0, 4)
PATH = _choice("path", ("face", "opposite", "sevens", "from-fair"))
FACE, X, Y = _face("face", "both-1"), _face("x", "first-1"), _face("y", "second-1")
UP_TO = _share("up_to", "1", "The end of the axes", Fraction(1, 100))
LOAD = _choice("load", LOADS, "second")
AIM = _choice("aim", ("max", "min"))
FLOOR, CEILING = _share("floor", "0", "The floor"), _share("ceiling", "1", "The ceiling")
POWER = _share("power", "0.8", "The power", Fraction(1, 2), Fraction(999, 1000))
ALPHA = _share("alpha", "0.05", "The significance level", Fraction(1, 1000), Fraction(1, 4))

# Real dice
PRIOR_ROLLS = Field("prior", str(PRIOR), read_prior)
TAPPED = Field("tapped", "", text.read_throws, lambda throws: "".join(f"{a}{b}" for a, b in throws))

# A night at the table
PLAY = _several("play", "pass", PLAYS, 1, 3)
START = Field("start", "100", lambda value: read_money(value, "The bankroll"))
STAKE = Field("stake", "10", lambda value: read_money(value, "The stake"))
GOAL = _optional("goal", lambda value: read_money(value, "The goal"), default="200")
ROLLS = _optional("rolls", lambda value: as_int(value, "The number of rolls", 1, MAX_ROLLS))
ODDS = Field("odds", "3-4-5", terms.ODDS.read)


def _term(bet: str, key: str) -> Field[Any]:
    term = term_for(bet, key)
    return Field(f"{bet}.{key}", terms.written(term.default), term.read, terms.written, term.choices)


TERMS = {name: {key: _term(name, key) for key in entry.terms} for name, entry in CATALOGUE.items()}

FIELDS: dict[str, Field[Any]] = {
    field.name: field
    for field in [
        *globals().values(),
        *SPOTS.values(),
        *LOCKS.values(),
        *(f for t in TERMS.values() for f in t.values()),
    ]
    if isinstance(field, Field)
}


def field_for(name: str) -> Field[Any] | None:
    """None for a parameter that is none of ours; a misspelt term is an error, since it would change the answer."""
    bet, dot, key = name.partition(".")
    if name not in FIELDS and dot:
        term_for(bet, key)
    return FIELDS.get(name)
