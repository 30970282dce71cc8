"""Pay tables that meet a target edge: exactly, and in the round numbers that a felt would print."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..games.terms import MAX_PAY
from ..inputs import Amount, InputError, quoted
from .tuning import Pays, Pricing, read_edge, scale_for

MOST_TIERS = 16
MOST_TABLES = 70_000
GRADES = (
    ((1, 2, 3, 4, 5, 6), range(100, 1000)),
    ((1, 2, 5), (120, *range(100, 300, 25), *range(300, 1000, 50))),
    ((1, 2), (100, 150, 200, 250, 300, 400, 500, 750)),
)
"""From fine to coarse: the stakes that a small pay may be quoted against, and the first three digits of a large one."""
NEARLY_EVEN = (Fraction(9, 10), Fraction(10, 11), Fraction(19, 20), Fraction(21, 20), Fraction(11, 10))


class PayTable(NamedTuple):
    pays: Pays
    edge: float


class Tuning(NamedTuple):
    exact: PayTable
    above: list[PayTable]
    """Round tables whose edge is the target or more, nearest first."""
    below: list[PayTable]


def pay_tables(pricing: Pricing, edge: Amount, held: Collection[Hashable] = ()) -> Tuning:
    """Tables for this house edge, in which the `held` tiers keep their pays and no tier overtakes another."""
    (pays, value), target = pricing, read_edge(edge)
    if strays := [tier for tier in held if tier not in pays]:
        raise InputError(f"There is no tier {quoted(strays[0])} to hold.")
    if not (free := [tier for tier in pays if tier not in held]):
        raise InputError("Every pay is held, so none can be tuned." if pays else "This game has no pay to tune.")
    if len(free) > MOST_TIERS:
        raise InputError(f"At most {MOST_TIERS} pays can be tuned at once, and this game has {len(free)}.")

    def table(changes: Pays) -> PayTable:
        changed = {**pays, **changes}
        return PayTable(changed, 0.0 - float(value(changed)))

    exact = _exact(pricing, free, target)
    if max(exact.values()) > MAX_PAY:
        raise InputError(f"That edge needs a pay of over {MAX_PAY:,} to 1, which is the limit.")
    alike = [[tier for tier in free if pays[tier] == pay] for pay in sorted({pays[tier] for tier in free})]
    rough = {tier: _written(pay) for tier, pay in exact.items()}
    slopes = _slopes(value, rough, alike) if len(alike) > 1 else [1.0]
    found = {tuple(it.items()): it for grade in range(len(GRADES)) for it in _round(pays, exact, alike, slopes, grade)}
    tables = sorted(map(table, found.values()), key=lambda it: abs(it.edge - target))
    above = [it for it in tables if it.edge >= target - 1e-14]
    return Tuning(PayTable(rough, float(target)), above, [it for it in tables if it not in above])


def _slopes(value: Callable[[Pays], Fraction], pays: Pays, alike: list[list[Hashable]]) -> list[float]:
    """What a unit more on each set of tiers adds to the value."""
    before = value(pays)
    doubled = (value({**pays, **dict.fromkeys(tiers, 2 * pays[tiers[0]])}) for tiers in alike)
    return [float((after - before) / pays[tiers[0]]) for after, tiers in zip(doubled, alike, strict=True)]


def _written(pay: Fraction) -> Fraction:
    """The pay itself if it is short enough to write down, and otherwise rounded down to 18 digits or so."""
    if pay.denominator <= 10**12:
        return pay
    unit = Fraction(10) ** (math.floor(math.log10(pay)) - 17)
    return pay // unit * unit


def _exact(pricing: Pricing, free: list[Hashable], edge: Fraction) -> dict[Hashable, Fraction]:
    """The free tiers scaled alike, except that one which would overtake a held tier stops level with it."""
    pays, value = pricing
    held = [pay for tier, pay in pays.items() if tier not in free]
    table, moving = dict(pays), list(free)
    while moving:

        def at(scale: Fraction) -> dict[Hashable, Fraction]:
            return table | {tier: pays[tier] * scale for tier in moving}  # noqa: B023

        wanted = at(scale_for(lambda scale: value(at(scale)), edge))
        stops = {
            tier: min(passed, key=lambda pay: abs(pay - pays[tier]))
            for tier in moving
            if (passed := [pay for pay in held if (pays[tier] - pay) * (wanted[tier] - pay) < 0])
        }
        if not stops:
            return wanted
        table, moving = table | stops, [tier for tier in moving if tier not in stops]
    raise InputError("No table gives that edge unless a pay overtakes one that is held. Hold fewer.")


@lru_cache(maxsize=len(GRADES))
def _ladder(grade: int) -> list[Fraction]:
    """The round pays of one grade, rising. The finest has every whole number up to 1,000, and 7 to 6 and the like."""
    stakes, digits = GRADES[grade]
    small = {Fraction(won, stake) for stake in stakes for won in range(stake, stake * (3 if stake > 2 else 10))}
    large = {Fraction(lead * 10**power, 10) for lead in digits for power in range(11) if power or lead % 10 == 0}
    return sorted({*small, *large, *(1 / pay for pay in small | large), *(() if grade else NEARLY_EVEN)})


def _round(pays: Pays, exact: Pays, alike: list[list[Hashable]], slopes: list[float], grade: int) -> Iterator[Pays]:
    """The table of this grade that comes nearest to the exact one's edge from above, and the one from below.

    Tiers that pay `alike` move together, and a unit more on them adds their slope to the value.
    """
    ladder, reach = _ladder(grade), 2 if not grade and 4 ** len(alike) <= MOST_TABLES else 1
    rungs = [bisect_left(ladder, exact[tiers[0]]) for tiers in alike]
    options = [ladder[max(0, rung - reach) : rung + reach] for rung in rungs]
    grids = np.meshgrid(*(np.array(each, dtype=float) for each in options), indexing="ij", sparse=True)
    centres = [float(exact[tiers[0]]) for tiers in alike]
    gain = sum(slope * (grid - centre) for slope, grid, centre in zip(slopes, grids, centres, strict=True))
    drift = sum(abs(np.log(grid / centre)) for grid, centre in zip(grids, centres, strict=True))

    paid = {tier: np.array(float(pay)) for tier, pay in pays.items()}
    paid |= {tier: grid for tiers, grid in zip(alike, grids, strict=True) for tier in tiers}
    ordered = np.ones(np.shape(gain), dtype=bool)
    for low, high in combinations(sorted(pays, key=pays.__getitem__), 2):
        if pays[low] < pays[high]:
            ordered &= paid[low] < paid[high]
    for side in (np.less_equal(gain, 1e-14), np.greater(gain, 1e-14)):
        if (ordered & side).any():
            miss = np.where(ordered & side, np.abs(gain) + 1e-9 * drift, np.inf)
            best = np.unravel_index(miss.argmin(), miss.shape)
            yield {tier: each[at] for tiers, each, at in zip(alike, options, best, strict=True) for tier in tiers}
