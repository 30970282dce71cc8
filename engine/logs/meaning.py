"""Whether the values found are pairs, totals or faces, and of dice with how many sides."""

import math
import re
from collections import Counter

from ..games.pricing import ways
from .columns import Column, looks_like_two_digit_pairs
from .log import MAX_FACE, AmbiguousLogError, Options, Value

USUAL_SIDES = {6: 0.0, 4: -8.0, 8: -2.0, 10: -2.0, 12: -2.0, 20: -2.0}  # with a log prior: most dice are cubes
SLIP = math.log(1 / 2000)  # the chance that one particular stray value is a slip of the pen


def _fit(seen: Counter[int], sides: int) -> float:
    """The log-likelihood of a fair die, with values that it lacks put down to slips."""
    return sum(times * (-math.log(sides) if 1 <= value <= sides else SLIP) for value, times in seen.items())


def _sides(seen: Counter[int], columns: list[Column]) -> int:
    named = {int(match[1]) for column in columns if (match := re.search(r"\b[dD](4|6|8|10|12|20)\b", column.name))}
    if len(named) == 1:
        return named.pop()
    # A die's faces above some size are slips only if they are rare, however unfair that makes it look.
    real = Counter({value: times for value, times in seen.items() if 1 <= value <= MAX_FACE})
    roomy = [
        sides for sides in USUAL_SIDES if sum(n for v, n in real.items() if v > sides) <= max(1, real.total() / 30)
    ]
    roomy = [sides for sides in roomy if sides >= 6 or max(real, default=0) <= 4]
    return max(roomy, key=lambda sides: _fit(real, sides) + USUAL_SIDES[sides])


def interpret(values: Counter[Value], columns: list[Column], options: Options) -> tuple[str, int, bool]:
    """The kind, the number of sides, and whether a number such as 34 stands for a pair."""
    singles = Counter({value: times for value, times in values.items() if isinstance(value, int)})
    digits = looks_like_two_digit_pairs(singles) or (options.kind == "pairs" and singles.total() > values.total() / 2)
    if digits or singles.total() < values.total() / 2:
        faces = Counter[int]()
        for value, times in values.items():
            for face in value if isinstance(value, tuple) else ():
                faces[face] += times
        return options.kind or "pairs", options.sides or max(6, _sides(faces, columns)), digits
    kind = options.kind or _faces_or_totals(singles, columns, options.sides)
    return kind, options.sides or (_sides(singles, columns) if kind == "faces" else 6), False


def _faces_or_totals(seen: Counter[int], columns: list[Column], sides: int | None) -> str:
    names = " ".join(column.name.lower() for column in columns)
    real = +Counter({value: times for value, times in seen.items() if 1 <= value <= MAX_FACE})
    few_ones = real[1] <= max(1, real.total() / 50)
    if "2d6" in names or (few_ones and any(column.role == "total" for column in columns)):
        return "totals"
    if re.search(r"\bfaces?\b|\bd(4|6|8|10|12|20)\b", names) or not real:
        return "faces"
    choices = {"Faces of one die": {"kind": "faces"}, "Totals of two dice": {"kind": "totals"}}
    if any(column.role == "total" for column in columns):
        raise AmbiguousLogError("The column is called a total, but it holds 1s, which two dice cannot make.", choices)
    if max(real) <= 6:
        if 1 in seen:
            return "faces"
        raise AmbiguousLogError(
            f"Numbers from {min(real)} to {max(real)}, with no 1, may be faces of one die or totals of two.",
            choices,
        )
    as_faces = _fit(real, sides or _sides(real, columns))
    as_totals = sum(times * (math.log(ways(value) / 36) if 2 <= value <= 12 else SLIP) for value, times in real.items())
    strays = sum(times for value, times in real.items() if not 2 <= value <= 12)
    if not strays or (as_totals > as_faces + 3 and strays <= max(1, real.total() / 30)):
        return "totals"
    if as_faces > as_totals:
        return "faces"
    raise AmbiguousLogError(
        f"These look like totals of two dice, but {strays:,} of them cannot be: they may be faces of one larger die.",
        choices,
    )
