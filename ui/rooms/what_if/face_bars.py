"""Numbers for faces.js: a bar for each face of each die."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from engine import Dice

from ... import formats
from ...figures import Numbers, Table
from .subject import Subject

PAINTER = "what_if/faces.js"


class Ticks(NamedTuple):
    """What the bars are compared with."""

    name: str
    values: Sequence[Sequence[float | None]]


def face_bars(
    subject: Subject,
    title: str,
    axis: str,
    dice: Dice,
    values: Sequence[Sequence[float | None]],
    texts: Sequence[Sequence[str]],
    ticks: Ticks | None,
) -> Numbers:
    """`values`, their `texts` and the `ticks` that they are compared with have a list for each die."""
    each = [
        {"label": it.label, "colour": it.colour, "faces": die.faces, "values": mine, "texts": words, "ticks": marks}
        for it, die, mine, words, marks in zip(
            subject.named.values(), dice, values, texts, ticks.values if ticks else [None] * len(values), strict=True
        )
    ]
    alt = " ".join(f"{it['label']}: {', '.join(words)}." for it, words in zip(each, texts, strict=True))
    return {"title": title, "alt": f"{title}. {axis}. {alt}", "axis": axis, "dice": each, "ticks": ticks and ticks.name}


def loading_bars(subject: Subject, title: str, dice: Dice, against: tuple[str, Dice], exact: bool = False) -> Numbers:
    """A loading, against other dice, which are named."""

    def written(chance: Fraction) -> str:
        return str(chance) if not chance or (exact and chance.denominator < 10**4) else formats.percent(float(chance))

    def each(these: Dice, convert: Callable[[Fraction], object]) -> list[list[Any]]:
        return [[convert(chance) for chance in die.probabilities] for die in these]

    ticks = Ticks(against[0], each(against[1], float))
    return face_bars(subject, title, "Chance of each face", dice, each(dice, float), each(dice, written), ticks)


def rows(numbers: Numbers) -> Table:
    return ("Die", "Face", numbers["axis"]), [
        (die["label"], face, value) for die in numbers["dice"] for face, value in enumerate(die["values"], 1)
    ]
