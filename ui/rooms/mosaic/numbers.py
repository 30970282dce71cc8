"""A square cut into columns by the first die and rows by the second, so that a cell's area is its pair's chance."""

from collections.abc import Callable, Sequence
from itertools import product

from engine import Dice

from ...figures import Figure, Numbers, Table
from ...scenario import Scenario


def kind(label: str, says: str, colour: str, filled: float = 0, ground: str = "") -> Numbers:
    """How cells that do the same thing look: `filled` to that share with the colour, on a tint of `ground`."""
    return {"label": label, "says": says, "colour": colour, "filled": filled, "ground": ground or colour}


def tiles(dice: Dice, kinds: Sequence[Numbers], cells: Sequence[int]) -> Numbers:
    """`cells` holds each one's place in `kinds`. Where only totals are known, each total is a whole column."""
    columns, rows = dice.faces or (dice.cell_totals, [None])
    return {"columns": columns, "rows": rows, "chances": dice.chances, "kinds": kinds, "cells": cells}


def key(label: str, value: str, colour: str = "", filled: bool = True, sign: str = "") -> Numbers:
    """A number read off the square, with its swatch, and the sign that joins it to the one before."""
    return {"label": label, "value": value, "colour": colour, "filled": filled, "sign": sign}


def mosaic(
    title: str, now: Numbers, colours: tuple[str, str], keys: Sequence[Numbers], ghost: Numbers, game: Numbers
) -> Numbers:
    """`ghost` is `tiles` with the label and value of a `key`. The rolls of the `game` land on their cells."""
    alt = f"{title}. " + "; ".join(f"{it['label']}: {it['value']}" for it in (*keys, ghost))
    return {"title": title, "alt": alt, "now": now, "colours": colours, "keys": keys, "ghost": ghost, "game": game}


def mosaic_figure(name: str, numbers: Callable[[Scenario], Numbers], dice: tuple[str, str]) -> Figure:
    def table(drawn: Numbers) -> Table:
        now = drawn["now"]
        cells = zip(product(now["columns"], now["rows"]), now["chances"].tolist(), now["cells"], strict=True)
        rows = [(*pair, chance, now["kinds"][at]["says"], now["kinds"][at]["filled"]) for pair, chance, at in cells]
        return (*(("Total", "") if now["rows"] == [None] else dice), "Chance", "Outcome", "Share filled"), rows

    return Figure(name, numbers, "mosaic/mosaic.js", table)
