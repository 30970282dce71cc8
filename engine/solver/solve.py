"""The one solver: any rule, under one loading or thousands."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from ..dice import Dice, Die, Floats
from ..inputs import InputError
from ..progress import Progress
from ..rule import Rule
from .chain import Chain, build_chain
from .odds import Odds, mapped, read_odds
from .rational import event_weights, solve_exactly
from .visits import Numbers, from_start

BATCH_NODES = 65_536  # nodes × loadings at a time: a working set that stays in the processor's cache
NEGLIGIBLE = 1e-100  # a pair this unlikely in `solve_many` counts as impossible, so that nothing overflows
NOISE = 1e-14  # of the cash that moves: a value in floats that is smaller than this is 0

# Freeing one large block teaches glibc to keep smaller ones. Otherwise it hands every batch's arrays back to
# the system and faults them in again, which takes three times as long as the arithmetic.
np.empty(3 * 2**20)


@overload
def solve(rule: Rule, dice: Dice, exact: Literal[False] = False) -> Odds[float]: ...
@overload
def solve(rule: Rule, dice: Dice, exact: bool) -> Odds[Any]: ...
def solve(rule: Rule, dice: Dice, exact: bool = False) -> Odds[Any]:
    """The odds of a rule under these dice: floats good to 1e-12 relatively, or Fractions if `exact`."""
    chain = build_chain(rule, dice)
    if exact:
        return solve_exactly(chain, dice)
    odds, turnover = in_floats(chain, dice.chances)
    return _near_break_even(chain, dice) if abs(odds.value) < turnover / 500 else _plain(odds, odds.value)


def solve_fast(rule: Rule, dice: Dice) -> Odds[float]:
    """`solve` at a steady cost, for display: near break-even the value is good to 1e-14 of the cash that moves."""
    odds, turnover = in_floats(build_chain(rule, dice), dice.chances)
    return _plain(odds, 0 if abs(odds.value) < NOISE * turnover else odds.value)


def _plain(odds: Odds[Any], value: float) -> Odds[float]:
    win, lose, push, never = (min(float(chance), 1.0) for chance in (odds.win, odds.lose, odds.push, odds.never))
    outcomes = {name: min(float(chance), 1.0) for name, chance in odds.outcomes.items()}
    return Odds(win, lose, push, never, float(value), float(odds.mean_rolls), outcomes)


def in_floats(chain: Chain, cells: Numbers) -> tuple[Odds[Any], Any]:
    """The odds and the turnover for the chance of each cell, with any further axis for many loadings."""
    events = chain.plan.events @ (chain.cells @ cells)
    return read_odds(chain, events, from_start(chain.plan, events), cells.sum(axis=0), float)


def _near_break_even(chain: Chain, dice: Dice) -> Odds[float]:
    """Gains and losses nearly cancel, which costs the value its digits: work it out again with 150 of them."""
    with localcontext(Context(prec=150)):
        events = event_weights(chain, dice) * Decimal(1)
        flow = from_start(chain.plan, events, Decimal(1))
        odds, turnover = read_odds(chain, events, flow, sum(dice.weights), _decimal)
        if abs(odds.value) < turnover / 10**140:
            odds = Odds(**{**vars(odds), "value": 0})
        return mapped(odds, float)


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def solve_many(rule: Rule, tables: ArrayLike) -> Odds[Floats]:
    """The odds under each table of pair probabilities, shaped (n, 6, 6) with the first die by row."""
    try:
        array = np.asarray(tables, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("The tables must be an array of numbers, shaped (n, 6, 6).") from None
    if array.ndim != 3:
        raise InputError(f"The tables must be shaped (n, 6, 6), not {array.shape}.")
    count, rows, columns = array.shape
    possible = array.any(axis=0).astype(int)
    like = Dice.from_table(possible.tolist()) if possible.any() else Dice(Die.fair(rows), Die.fair(columns))
    return solve_cells(rule, like, array.reshape(count, rows * columns))


def solve_cells(rule: Rule, like: Dice, cells: Floats, progress: Progress | None = None) -> Odds[Floats]:
    """The odds under each row of weights for the cells of dice shaped `like` these, in bounded memory."""
    chain = build_chain(rule, like)
    names = list(dict.fromkeys(ending.name for ending in chain.endings))
    answers = np.empty((6 + len(names), len(cells)))
    size = max(1, min(2048, BATCH_NODES // len(chain.plan.exits)))
    for start in range(0, len(cells), size):
        odds = in_floats(chain, _normalised(cells[start : start + size], start))[0]
        numbers = [odds.win, odds.lose, odds.push, odds.never, *odds.outcomes.values(), odds.value, odds.mean_rolls]
        answers[:, start : start + size] = numbers
        if progress:
            progress(min(1, (start + size) / len(cells)))
    np.minimum(answers[:-2], 1, out=answers[:-2])
    win, lose, push, never, *outcomes, value, mean_rolls = answers
    return Odds(win, lose, push, never, value, mean_rolls, dict(zip(names, outcomes, strict=True)))


def _normalised(rows: Floats, offset: int) -> Floats:
    """(cells, loadings), each loading summing to 1."""
    cells = rows.T.copy()
    largest = cells.max(axis=0)
    sound = (cells.min(axis=0) >= 0) & (largest > 0) & np.isfinite(largest)
    if not sound.all():
        raise InputError(f"Table {offset + sound.argmin()} must be finite, not negative and not all zero.")
    cells /= largest
    cells[cells < NEGLIGIBLE] = 0
    return cells / cells.sum(axis=0)
