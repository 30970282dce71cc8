"""Ways to move the stake after a win or a loss. Each is a ladder of multiples of the base stake."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple


class Progression(NamedTuple):
    title: str
    sentence: str
    keywords: tuple[str, ...]
    ladder: Callable[[], Iterator[int]]
    """The multiple on each rung, from rung 0."""
    after_win: Callable[[int], int]
    after_loss: Callable[[int], int]
    """The next rung. One beyond either end of the ladder is that end."""


def _doubling() -> Iterator[int]:
    return (2**rung for rung in count())


def _fibonacci() -> Iterator[int]:
    this, following = 1, 1
    while True:
        yield this
        this, following = following, this + following


PROGRESSIONS = {
    "flat": Progression("Flat", "The same stake every time.", (), lambda: iter([1]), lambda _: 0, lambda _: 0),
    "martingale": Progression(
        "Martingale",
        "Double the stake after a loss; go back to the base after a win.",
        ("double up", "progression"),
        _doubling,
        lambda _: 0,
        lambda rung: rung + 1,
    ),
    "paroli": Progression(
        "Paroli",
        "Double the stake after a win; go back to the base after a loss, or after three wins in a row.",
        ("reverse martingale", "parlay", "progression"),
        lambda: iter([1, 2, 4]),
        lambda rung: (rung + 1) % 3,
        lambda _: 0,
    ),
    "dalembert": Progression(
        "d'Alembert",
        "Add the base stake after a loss; take it off again after a win.",
        ("dalembert", "pyramid", "progression"),
        lambda: count(1),
        lambda rung: rung - 1,
        lambda rung: rung + 1,
    ),
    "fibonacci": Progression(
        "Fibonacci",
        "Go one step along 1, 1, 2, 3, 5, 8… base stakes after a loss, and two steps back after a win.",
        ("progression",),
        _fibonacci,
        lambda rung: rung - 2,
        lambda rung: rung + 1,
    ),
}
