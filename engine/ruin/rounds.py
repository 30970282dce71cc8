"""A game as a night sees it: rounds that lead from the start back to the start, with the cash of every move.

A game once begun is played to its end, since a bet handed back in mid-game is worth more or less than it cost.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis import mean_wagered
from ..dice import CRAPS_TOTALS, Dice, Floats
from ..games.layouts import Layout
from ..inputs import InputError, as_fraction
from ..progress import checkpoint
from ..rule import Cash, Ending, Faces, Priced, Rule
from ..solver import Indices, Moves, build_chain, expected_visits, moves, too_many_states

MAX_LAYOUT_MOVES = 1_000_000
MAX_RELAXATIONS = 20_000_000  # moves × sweeps spent looking for the worst that a round can do

Mask = NDArray[np.bool_]


class Rounds(NamedTuple):
    """Moves sorted by row. State s has row s while bets are made, and row s + `closing` once they are not."""

    row: Indices
    target: Indices
    chance: Floats
    kind: Indices
    pays: list[tuple[Cash, ...]]
    """For each kind of move, the net cash of each bet that it settles."""
    wagered: Floats
    """For each row, the mean money on the bets that its move settles."""
    standing: Mask
    """For each state, whether a bet has yet to be played out."""
    needs: list[Cash]
    """For each state, the money that its bets call for."""
    closing: int = 0
    rolls_a_move: float = 1


def rounds(rule: Rule, dice: Dice, by_bet: bool) -> Rounds:
    """One move a roll; or, with `by_bet`, one move a bet where no cash changes hands before it ends."""
    if isinstance(rule, Layout):
        return _layout_rounds(rule, dice)
    found = moves(rule, dice)
    if found.instant:
        raise InputError("This game ends before any die is rolled, so it cannot fill a night.")
    states, need = len(found.states), _need(rule, found)
    stakes = _stakes(rule, dice, found.endings, need)
    if by_bet and not build_chain(rule, dice).pays_on_the_way:
        return _whole_bets(rule, dice, found.endings, stakes, need)
    settled = found.chance * np.append(np.zeros(states), stakes)[found.target]
    wagered = np.bincount(found.source, settled, states).astype(float)
    target = np.where(found.target < states, found.target, 0)
    pays: list[tuple[Cash, ...]] = [(amount,) for amount in found.amounts]
    standing = np.arange(states) > 0
    return Rounds(found.source, target, found.chance, found.cash, pays, wagered, standing, [need] + [0] * (states - 1))


def most_needed(rule: Rule, dice: Dice) -> Cash:
    """The money, in stakes, that covers every bet that the game can call for."""
    return max(rounds(rule, dice, by_bet=True).needs)


def _whole_bets(rule: Rule, dice: Dice, endings: tuple[Ending, ...], stakes: Floats, need: Cash) -> Rounds:
    """State 1 is a bet that never settles."""
    visits, count = expected_visits(rule, dice), len(endings)
    return Rounds(
        row=np.array([0] * count + [0, 1]),
        target=np.array([0] * count + [1, 1]),
        chance=np.append(visits.endings, [visits.never, 1]),
        kind=np.array([*range(count), count, count]),
        pays=[*((ending.cash,) for ending in endings), ()],
        wagered=np.array([visits.endings @ stakes, 0]),
        standing=np.array([False, True]),
        needs=[need, 0],
        rolls_a_move=float(visits.states.sum()),
    )


def _stakes(rule: Rule, dice: Dice, endings: tuple[Ending, ...], need: Cash) -> Floats:
    """The money wagered on a game, by its ending. A game that does not say wagers what it needs in hand."""
    if isinstance(rule, Priced):
        stakes = dict(rule.stakes)
        return np.array([float(stakes.get(ending.name, 1)) for ending in endings])
    return np.full(len(endings), mean_wagered(rule, dice) or float(need))


def _need(rule: Rule, found: Moves) -> Cash:
    """The least money that sees a round through the worst that can happen in it.

    Where a round can go on losing for ever, no money does, and this is what its first roll calls for.
    """
    states = len(found.states)
    inside = (found.target > 0) & (found.target < states)
    losses = np.array([-amount for amount in found.amounts], dtype=object)
    if hasattr(rule, "at_risk"):
        needs = np.array([as_fraction(rule.at_risk(state), "A rule's at_risk") for state in found.states], dtype=object)
        if needs.min() < 0:
            raise InputError(f"A rule's at_risk cannot be below zero, but it is {needs.min()}.")
        least = needs[0]
    else:
        least = max([0, *losses])
        if not (losses > 0)[found.cash[inside]].any():
            return least
        needs = np.zeros(states, dtype=object)
        np.maximum.at(needs, found.source, losses[found.cash])
    source, target, loss = found.source[inside], found.target[inside], losses[found.cash[inside]]
    rough, rough_loss = needs.astype(float), loss.astype(float)
    for _ in range(min(states, max(50, MAX_RELAXATIONS // len(inside)))):  # Bellman and Ford; floats pick the moves
        checkpoint()
        reached = rough[target] + rough_loss
        raising = np.flatnonzero(reached > rough[source] + 1e-12 * abs(reached))
        if not len(raising):
            return max(least, needs[0])
        np.maximum.at(rough, source[raising], reached[raising])
        worst = raising[reached[raising] == rough[source[raising]]]
        needs[source[worst]] = needs[target[worst]] + loss[worst]
    return least


def _layout_rounds(layout: Layout, dice: Dice) -> Rounds:
    if hasattr(layout.step, "by_total"):
        dice.require_totals(CRAPS_TOTALS)
        rolls: tuple[Any, ...] = tuple(Faces([total]) for total in CRAPS_TOTALS)
        chances = np.array([float(dice.totals.get(total, 0)) for total in CRAPS_TOTALS])
    else:
        build_chain(layout, dice)  # for its refusal of dice that the bets cannot use
        rolls, chances = dice.pairs, dice.chances
    walked = _walk(layout, rolls)
    rows = len(walked.row) // len(rolls)
    return walked._replace(chance=np.tile(chances, rows), wagered=walked.wagered.reshape(rows, -1) @ chances)


@lru_cache(maxsize=4)
def _walk(layout: Layout, rolls: tuple[Any, ...]) -> Rounds:
    """A move for every row and roll, as yet with no chances, and with `wagered` by move."""
    states, numbers, kinds = [layout.start], {layout.start: 0}, dict[tuple[Cash, ...], int]()
    found = []
    limit = MAX_LAYOUT_MOVES // (2 * len(rolls))
    for state in states:
        checkpoint()
        for betting in (True, False):
            for roll in rolls:
                pays, wagered, after = layout.settle(state, roll, betting)
                if numbers.setdefault(after, len(states)) == len(states):
                    states.append(after)
                found.append((numbers[after], kinds.setdefault(pays, len(kinds)), float(wagered)))
        if len(states) > limit:
            raise too_many_states(limit)
    target, kind, stakes = np.array(found).reshape(len(states), 2, len(rolls), 3).transpose(3, 1, 0, 2).reshape(3, -1)
    return Rounds(
        np.repeat(np.arange(2 * len(states)), len(rolls)),
        target.astype(np.intp),
        np.empty(0),
        kind.astype(np.intp),
        list(kinds),
        stakes,
        np.array([layout.standing(state) for state in states]),
        [layout.at_risk(state) for state in states],
        closing=len(states),
    )
