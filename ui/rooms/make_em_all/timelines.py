"""The DP's timelines as the figures use them. They are remembered, since a drag changes only some of them."""

from functools import lru_cache

import numpy as np

from engine import Collect, Dice, integral
from engine.collecting import SHOWN, Floats, lattice
from engine.solver import Timeline

from ... import formats

DRAWN = 1e-6  # of the win chance: what a picture, with its four figures, cannot show
MATTERS = 1e-3  # of the win chance: what a cut-off may miss without a warning


@lru_cache(maxsize=8)
def won_by_roll(game: Collect, dice: Dice, rolls: int, limit: float, unseen: float = SHOWN) -> Timeline:
    return lattice(game).cut_off(dice, rolls, limit, unseen)


def sampled(line: Timeline, rolls: Floats) -> Floats:
    """The chance of having won by each of these rolls. Past its end, a timeline that stopped early stays level."""
    return line.won[np.minimum(rolls, len(line.won) - 1).astype(int)]


def missed(won: float, limit: float) -> str:
    """The share of the win chance that a cut-off misses, if that matters."""
    return formats.percent(1 - won / limit, 3) if limit - won > MATTERS * limit else ""


@lru_cache(maxsize=8)
def ghost_won(game: Collect, dice: Dice, rolls: int) -> Timeline:
    return won_by_roll(game, dice, rolls, integral(game, dice), DRAWN)


@lru_cache(maxsize=8)
def ghost_after(game: Collect, dice: Dice, rolls: int) -> Floats:
    return lattice(game).after(dice, rolls)[1]
