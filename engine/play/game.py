"""One game, thrown roll by roll from a seed."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ..dice import Dice, Floats, checked
from ..inputs import InputError, as_fraction, as_int
from ..progress import checkpoint
from ..rule import End, Ending, Roll, Rule

MAX_ROLLS = 100_000
BLOCK = 1024  # throws drawn at a time
THROWS, WAITS, GAMES, SEARCH = range(4)  # a seed's streams


class Turn(NamedTuple):
    roll: Roll
    cash: Fraction
    state: Hashable
    """Where the roll led: the rule's next state, or its `End`."""


class Played(NamedTuple):
    """A game so far."""

    turns: tuple[Turn, ...]
    ending: Ending | None
    """None while the game goes on."""

    @property
    def rolls(self) -> list[Roll]:
        return [turn.roll for turn in self.turns]

    @property
    def gain(self) -> Fraction:
        return sum((turn.cash for turn in self.turns), Fraction(0))


def generator(seed: int, *stream: int) -> np.random.Generator:
    """One of the independent streams of random numbers that a seed holds."""
    return np.random.default_rng(np.random.SeedSequence(as_int(seed, "The seed", 0, 2**128), spawn_key=stream))


def cell_rolls(dice: Dice) -> tuple[Roll, ...]:
    """The roll of each cell. Where only totals are known, the evenest pair stands for each."""
    if checked(dice).faces:
        return dice.pairs
    return tuple(Roll(total // 2, total - total // 2) for total in dice.cell_totals)


def throws(dice: Dice, seed: int, game: int = 0) -> Iterator[Roll]:
    """The endless throws of one of a seed's games. A face of probability 0 never shows."""
    rolls, random = cell_rolls(dice), generator(seed, THROWS, as_int(game, "The game's number", 0, 2**32 - 1))
    while True:
        checkpoint()
        yield from (rolls[cell] for cell in random.choice(len(rolls), BLOCK, p=dice.chances).tolist())


def waits(count: int, seed: int, game: int = 0, clock: int = 0) -> Floats:
    """The first waits of one of a game's exponential clocks, at rate 1. Clock 0 times the game's rolls."""
    return generator(seed, WAITS, game, clock).exponential(size=count)


def replay(rule: Rule, rolls: Iterable[Roll]) -> Played:
    """What these rolls do. Any that come after the end are left unread."""
    state, turns = rule.start, []
    for roll in rolls:
        cash, state = rule.step(state, roll)
        turns.append(Turn(roll, as_fraction(cash, "A rule's cash"), state))
        if isinstance(state, End):
            return Played(tuple(turns), Ending.of(state, turns[-1].cash))
    return Played(tuple(turns), None)


def play_game(rule: Rule, dice: Dice, seed: int, game: int = 0, after: Iterable[Roll] = (), most: int = 1000) -> Played:
    """The rolls `after`, and then up to `most` more, stopping at the end. `most=1` is a single roll.

    The nth roll of a seed's game is the same whether it is reached in one call or in n.
    """
    before = list(after)
    most = as_int(most, "The number of rolls", 0, MAX_ROLLS)
    checked(dice).require_totals(getattr(rule, "totals", None))
    played = replay(rule, chain(before, islice(throws(dice, seed, game), len(before), len(before) + most)))
    if len(played.turns) < len(before):
        raise InputError(f"The game ends at roll {len(played.turns)}, but {len(before)} rolls were given.")
    return played
