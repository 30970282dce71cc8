"""Many games: the running share of wins, and the wait for the first."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..inputs import as_int
from ..progress import checkpoint
from ..rule import End, Ending, Roll, Rule
from ..solver import Indices, Sampler, state_values
from .game import GAMES, SEARCH, cell_rolls, generator

MAX_GAMES = 10_000_000
FIRST_BATCH, LARGEST_BATCH = 1000, 32_000
MAX_SEARCH = 10**8  # rolls
WON, DOOMED = -1, -2


def winning_games(rule: Rule, dice: Dice, games: int, seed: int) -> Indices:
    """Which of so many games are won, counted from 1. Playing more leaves the earlier ones as they were."""
    games = as_int(games, "The number of games", 1, MAX_GAMES)
    sampler, random = Sampler(rule, dice, games), generator(seed, GAMES)
    found, done = [], 0
    while done < games:
        checkpoint(done / games)
        batch = min(max(done, FIRST_BATCH), LARGEST_BATCH)
        found.append(done + 1 + np.flatnonzero(sampler.play(batch, random)[0][: games - done]))
        done += batch
    return np.concatenate(found)


class Search(NamedTuple):
    games: int
    """How many were played, with the one that won."""
    rolls: list[Roll] | None
    """Those of the game that won; None if none did."""


def first_win(rule: Rule, dice: Dice, seed: int, attempt: int = 0, most_rolls: int = 5_000_000) -> Search:
    """Play until a game is won or the rolls run out. A game is given up once it cannot win, endless or not."""
    most_rolls = as_int(most_rolls, "The number of rolls", 1, MAX_SEARCH)
    rolls, values, random = cell_rolls(dice), state_values(rule, dice), generator(seed, SEARCH, attempt)
    if not values.win[0]:
        return Search(0, None)
    numbers = {state: number for number, state in enumerate(values.states) if values.win[number]}

    def node(state: Hashable, roll: Roll) -> int:
        cash, after = rule.step(state, roll)
        if isinstance(after, End):
            return WON if Ending.of(after, cash).result == "win" else DOOMED  # type: ignore[arg-type]
        return numbers.get(after, DOOMED)

    table: dict[int, list[int]] = {}
    at, lost, game, block = 0, 0, [], FIRST_BATCH
    for done in range(0, most_rolls, block):
        checkpoint(done / most_rolls)
        for cell in random.choice(len(rolls), block, p=dice.chances).tolist():
            if at not in table:
                table[at] = [
                    node(values.states[at], roll) if weight else DOOMED
                    for roll, weight in zip(rolls, dice.weights, strict=True)
                ]
            at = table[at][cell]
            game.append(cell)
            if at == WON:
                return Search(lost + 1, [rolls[cell] for cell in game])
            if at == DOOMED:
                at, lost, game = 0, lost + 1, []
    return Search(lost, None)
