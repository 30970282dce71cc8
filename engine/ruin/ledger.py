"""A night's moves in whole steps of money, so that a bankroll never drifts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..dice import Dice, Floats
from ..games.layouts import Layout
from ..games.progressions import PROGRESSIONS
from ..inputs import InputError
from ..rule import Cash, Rule
from ..solver import Indices
from .graphs import reached
from .rounds import Mask, Rounds, rounds
from .spec import MAX_MONEY, BankrollSpec

FAR = 2**61  # more steps than any night can move
MAX_STEP = 10**13
MAX_MOVES_TO_THE_END = 50_000


@dataclass(frozen=True)
class Ledger:
    """Money is counted in steps from the starting bankroll, and stakes in grains. Moves are sorted by row."""

    start: Fraction
    step: Fraction
    goal: int
    row: Indices
    target: Indices
    chance: Floats
    pays: Indices
    """(parts, moves), for a stake of one grain. The parts are kept apart only if each has yet to be rounded."""
    chip: int
    """What each part's win is rounded down to; 0 if nothing is left to round."""
    wagered: Floats
    """For each row, in money, for a stake of one grain."""
    standing: Mask
    needs: Indices
    """For each state, for a stake of one grain."""
    closing: int
    rolls_a_move: float
    ladder: Indices
    """The stake on each rung of the progression."""
    next_rung: Indices
    """(rungs, 3): after a loss, a push and a win."""

    @cached_property
    def flat(self) -> bool:
        return len(self.ladder) == 1

    @cached_property
    def held(self) -> int:
        """The starting bankroll, in whole steps."""
        return min(FAR, self.start // self.step)

    @cached_property
    def floor(self) -> int:
        """The least money that covers the base stake."""
        return int(self.ladder[0] * self.needs[0]) - self.held

    @cached_property
    def stopped(self) -> int:
        """The row of a night that is over. It has no moves."""
        return len(self.standing) + self.closing

    @cached_property
    def first(self) -> Indices:
        """Where each row's moves begin."""
        return np.searchsorted(self.row, np.arange(self.stopped + 2))

    @cached_property
    def paying(self) -> Mask:
        return np.any(self.pays, axis=0)

    @cached_property
    def pays_in_a_round(self) -> bool:
        return bool(self.target[self.paying].any())

    @cached_property
    def stride(self) -> int:
        """Every gain is a multiple of this many steps."""
        whole = np.append(self.pays[self.pays < 0], self.chip) if self.chip else self.pays.ravel()
        return int(np.gcd.reduce(whole)) or 1

    @cached_property
    def _rows(self) -> Indices:
        """By state, and by whether the player bets, cannot bet, or would leave."""
        states = np.arange(len(self.standing))
        closing = states + self.closing
        return np.column_stack([states, closing, np.where(self.standing, closing, self.stopped)]).ravel()

    def row_for(self, money: Indices, state: Indices, stake: Any) -> Indices:
        """The row that plays the next roll."""
        short = money < self.needs.take(state) * stake - self.held
        leaving = (money >= self.goal) | (short & (money < self.floor))
        return self._rows.take(3 * state + (short | leaving) + leaving)

    def stake_for(self, rung: Indices, money: Indices) -> Any:
        """The stake of a round that opens on this rung with this money."""
        if self.flat:
            return int(self.ladder[0])
        stake = self.ladder.take(rung)
        if self.needs[0]:
            stake = np.minimum(stake, np.maximum((money + self.held) // int(self.needs[0]), self.ladder[0]))
        return stake

    def rounded(self, gain: Indices) -> Indices:
        return gain - np.maximum(gain, 0) % self.chip if self.chip else gain

    def gain(self, move: Indices, stake: Any) -> Indices:
        first, *rest = (self.rounded(part.take(move) * stake) for part in self.pays)
        return sum(rest, first)

    def rung_after(self, rung: Indices, gain: Indices) -> Indices:
        """At the end of a round with this net gain."""
        return self.next_rung.take(3 * rung + np.sign(gain) + 1)

    def amounts(self, steps: Indices) -> Floats:
        return float(self.start) + steps * float(self.step)


def _gcd(amounts: Iterable[Cash | None]) -> Fraction:
    given = [amount for amount in amounts if amount]
    return Fraction(math.gcd(*(a.numerator for a in given)) or 1, math.lcm(*(a.denominator for a in given)))


def _grain(game: Rounds, spec: BankrollSpec) -> Fraction:
    """What every stake is a multiple of. One cut to the bankroll is all of it, or else whole chips or units of it."""
    if spec.progression == "flat":
        return spec.stake
    whole = game.needs[0] == 1 and all(pay.denominator == 1 for pays in game.pays for pay in pays)
    return _gcd([spec.stake, spec.start, spec.table_max, None if whole else spec.chip or 1])


def _ladder(spec: BankrollSpec, grain: Fraction, largest: Cash, need: Cash) -> tuple[Indices, Indices]:
    """The stakes, up to the first that is cut, and the moves between them."""
    progression, base = PROGRESSIONS[spec.progression], spec.stake // grain
    most = spec.table_max / largest if spec.table_max else MAX_MONEY
    top = max(base, min(most // grain, math.ceil(spec.goal / need / grain) if spec.goal and need else FAR))
    stakes = []
    for multiple in islice(progression.ladder(), (MAX_MOVES_TO_THE_END if spec.rolls is None else spec.rolls) + 1):
        stakes.append(min(base * multiple, top))
        if stakes[-1] == top:
            break
    rungs = [(progression.after_loss(rung), rung, progression.after_win(rung)) for rung in range(len(stakes))]
    return np.array(stakes, dtype=object), np.clip(rungs, 0, len(stakes) - 1)


def open_ledger(rule: Rule, dice: Dice, spec: BankrollSpec) -> Ledger:
    game, largest = rounds(rule, dice, by_bet=spec.rolls is None), rule.largest if isinstance(rule, Layout) else 1
    if spec.start < (bets := spec.stake * game.needs[0]):
        raise InputError(f"A bankroll of {float(spec.start):,.10g} cannot cover bets of {float(bets):,.10g}.")
    if spec.table_max and spec.table_max < (bet := spec.stake * largest):
        raise InputError(f"A bet of {float(bet):,.10g} is over the table's maximum of {float(spec.table_max):,.10g}.")
    grain = _grain(game, spec)
    ladder, next_rung = _ladder(spec, grain, largest, game.needs[0])

    # Amounts are in grains until they are counted in steps. A flat stake's pays can be rounded once and for all.
    pays, chip = game.pays, spec.chip / grain if spec.chip else None
    if chip and spec.progression == "flat":
        pays, chip = [tuple(pay - max(pay, 0) % chip for pay in parts) for parts in pays], None
    if not chip:
        pays = [parts if len(parts) == 1 else (sum(parts),) for parts in pays]
    amounts = {*(pay for parts in pays for pay in parts), *game.needs, chip or 0}
    unit = _gcd(amounts)
    steps = {amount: amount // unit for amount in amounts}
    if max(1, *map(abs, steps.values())) * ladder[-1] > MAX_STEP:
        cure = "Use simpler ones" if len(ladder) == 1 else "Use simpler ones, or set a table maximum"
        raise InputError(f"These pays are too finely divided to count a bankroll exactly. {cure}.")
    width = max(map(len, pays))
    table = np.array([[steps[pay] for pay in parts] + [0] * (width - len(parts)) for parts in pays]).T
    if width == 1:
        table, kinds = np.unique(table[0], return_inverse=True)
        game = game._replace(kind=kinds[game.kind])
    game = _possible(game._replace(needs=[steps[need] for need in game.needs]))
    return Ledger(
        start=spec.start,
        step=unit * grain,
        goal=FAR if spec.goal is None else min(FAR, math.ceil((spec.goal - spec.start) / (unit * grain))),
        row=game.row,
        target=game.target,
        chance=game.chance,
        pays=np.atleast_2d(table).take(game.kind, axis=1),
        chip=steps[chip or 0],
        wagered=game.wagered * float(grain),
        standing=game.standing,
        needs=np.array(game.needs),
        closing=game.closing,
        rolls_a_move=game.rolls_a_move,
        ladder=ladder.astype(np.intp),
        next_rung=next_rung,
    )


def _possible(game: Rounds) -> Rounds:
    """Only the states and moves that these dice can bring about, with equal moves merged."""
    states, kinds = len(game.standing), int(game.kind.max()) + 1
    can = game.chance > 0
    kept = reached(game.row[can] % states, game.target[can], np.arange(states) == 0)
    rows = np.tile(kept, 2 if game.closing else 1)
    can &= rows[game.row]
    numbers = rows.cumsum() - 1
    keys = (numbers[game.row[can]] * states + numbers[game.target[can]]) * kinds + game.kind[can]
    keys, which = np.unique(keys, return_inverse=True)
    return game._replace(
        row=keys // (states * kinds),
        target=keys // kinds % states,
        kind=keys % kinds,
        chance=np.bincount(which, game.chance[can]).astype(float),
        wagered=game.wagered[rows],
        standing=game.standing[kept],
        needs=[need for need, keep in zip(game.needs, kept, strict=True) if keep],
        closing=int(kept.sum()) if game.closing else 0,
    )
