"""The roll-by-roll DP: when a game is won, and how long it lasts."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import scipy

from ..dice import Dice, Floats
from ..inputs import as_int
from ..rule import Rule
from .chain import Chain, build_chain

MAX_ROLLS = 1_000_000
MAX_WORK = 12 * 10**9  # rolls × states × distinct rolls
VANISHED = 1e-290  # below this, floats soon lose their digits and their speed
LAST_DIGIT = 1e-17  # adding less than this share of a float changes no digit of it
STRIDE = 32  # rolls between looks at whether to stop


class Timeline(NamedTuple):
    """Entry n is the chance after n rolls. The arrays stop early once nothing more can change."""

    won: Floats
    undecided: Floats

    def at(self, rolls: int) -> tuple[float, float]:
        rolls = min(rolls, len(self.won) - 1)
        return float(self.won[rolls]), float(self.undecided[rolls])

    def rolls_until(self, undecided: float) -> int | None:
        """The first roll after which no more than this much is undecided, if the timeline gets there."""
        reached = self.undecided <= undecided * (1 + 1e-12)
        return int(reached.argmax()) if reached.any() else None


def _one_roll(chain: Chain, dice: Dice) -> Any:
    """The sparse matrix of one roll on the states and, after them, "won" and "otherwise over"."""
    states, rolls = chain.next_state.shape
    merged = np.array([*range(states), *(states + (ending.result != "win") for ending in chain.endings)])
    chances = np.append(np.tile(chain.roll_chances(dice), states), 1)
    starts = np.append(np.arange(states + 1) * rolls, [len(chances)] * 2)
    matrix = scipy.sparse.csc_array((chances, np.append(merged[chain.next_state], states), starts), (states + 2,) * 2)
    matrix = matrix.tocsr()
    matrix.sum_duplicates()
    return matrix


def timeline(rule: Rule, dice: Dice, rolls: int, enough: Callable[[float, float], bool] | None = None) -> Timeline:
    """Up to `rolls` rolls, or until `enough(won, undecided)`."""
    chain = build_chain(rule, dice)
    rolls = as_int(rolls, "The number of rolls", 0, min(MAX_ROLLS, MAX_WORK // chain.next_state.size))
    matrix, states = _one_roll(chain, dice), len(chain.states)
    block = np.zeros((STRIDE, states + 2))
    mass = np.zeros(states + 2)
    mass[0] = 1
    won, undecided = [np.zeros(1)], [np.ones(1)]
    for done in range(0, rolls, STRIDE):
        steps = min(STRIDE, rolls - done)
        for step in range(steps):
            mass = block[step] = matrix @ mass
        mass[:states][mass[:states] < VANISHED] = 0
        won.append(block[:steps, states].copy())
        undecided.append(block[:steps, :states].sum(axis=1))
        if not undecided[-1][-1] or (enough and enough(won[-1][-1], undecided[-1][-1])):
            break
    return Timeline(np.minimum(np.concatenate(won), 1), np.minimum(np.concatenate(undecided), 1))


def win_within(rule: Rule, dice: Dice, rolls: int) -> float:
    """The chance of having won after this many rolls."""
    return float(timeline(rule, dice, rolls, lambda won, undecided: undecided < won * LAST_DIGIT).won[-1])
