"""How a par sheet writes its endings, pays and edges. Each cell holds its text, and its number for a spreadsheet."""

import math
import re
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

from engine.analysis import ParSheet

from ... import formats
from ...figures import Numbers, stock

MOST_NAMES = 4

Row = list[str | Numbers]


def cell(value: float | None, write: Callable[[float], str], missing: str = "–") -> Numbers:
    return stock.cell(missing, "quiet") if value is None else stock.cell(write(value), value=float(value))


def in_percent(sheet: ParSheet) -> bool:
    """Whether the house's gain in one game is a share of a stake. Otherwise it is money."""
    return sheet.stake == 1


def edge(house_gain: float | None, percent: bool = True) -> Numbers:
    if house_gain is None:
        return cell(None, str)
    text = formats.edge(-house_gain, 3) if percent and math.isfinite(house_gain) else formats.number(house_gain)
    return stock.cell(text, "gain" if house_gain < 0 else "", house_gain)


def main_edge(sheet: ParSheet) -> tuple[str, Numbers]:
    """The one figure that a game is judged by, and its name."""
    if in_percent(sheet):
        return "House edge", edge(sheet.edges.made)
    if sheet.wagered:
        return "House edge on money wagered", edge(sheet.edges.wagered)
    return "House gain per game", edge(sheet.edges.made, percent=False)


def money(amount: float) -> str:
    return "+" * (amount > 0) + formats.short(amount, 3)


def cash(amount: Fraction, to_one: bool) -> Numbers:
    if not to_one:
        text = ("+" if amount > 0 else "") + formats.short(float(amount), 5)
    else:
        text = formats.pay(amount) if amount > 0 else f"loses {formats.short(-float(amount), 5)}" if amount else "push"
    return stock.cell(text, value=float(amount))


@lru_cache(maxsize=256)
def endings(names: tuple[Hashable, ...]) -> str:
    """Names that differ only in a number are run together, as in "point 4 or 10 made"."""
    shapes: dict[tuple[str, ...], list[int]] = {}
    for name in map(str, names):
        around = re.fullmatch(r"(\D*)([1-9]\d{0,8}|0)(\D*)", name)
        shapes.setdefault((around[1], around[3]) if around else (name,), []).extend([int(around[2])] if around else [])
    parts = [_few(sorted(numbers)).join(shape) for shape, numbers in shapes.items()]
    more = f"; and {len(parts) - MOST_NAMES:,} more" if len(parts) > MOST_NAMES else ""
    return "; ".join(parts[:MOST_NAMES]) + more


def _few(numbers: list[int]) -> str:
    if len(numbers) > 3 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return f"{numbers[0]} to {numbers[-1]}"
    shown: Iterable[object] = numbers if len(numbers) <= 11 else [*numbers[:8], f"{len(numbers) - 8:,} more"]
    return formats.listing(shown, "or")
