import math
from fractions import Fraction

import numpy as np
import pytest

from engine import Dice, Die, bet, optimise, solve
from engine.games import SICHERMAN, TOPS, Rig, come_out, readable
from tests.helpers import FAIR, LOADED, close, lopsided

PASS = bet("pass")
ROOT_FIVE = (5 * math.sqrt(5) - 7) / 8


@pytest.mark.parametrize("dice", [FAIR, LOADED, Dice(TOPS, TOPS), Dice.from_totals({4: 1}), *map(lopsided, range(5))])
def test_the_first_rolls_add_up_to_the_solvers_odds(dice):
    rolls, odds = come_out(dice).values(), solve(PASS, dice)
    assert sum(roll.chance * roll.wins for roll in rolls) == close(odds.win)
    assert sum(roll.chance * roll.loses for roll in rolls) == close(odds.lose)


@pytest.mark.parametrize(
    ("face", "beside_fair", "least"),
    [(1, "5/12", 0), (2, "1/2", 0), (3, "7/12", ROOT_FIVE), (4, "7/12", ROOT_FIVE), (5, "2/3", 5 / 9), (6, "7/12", 0)],
)
def test_each_rig(face, beside_fair, least):
    rig = Rig(face)
    assert Rig.of(rig.dice) == Rig.of(rig.reply) == rig
    assert solve(PASS, rig.dice, exact=True).win == Fraction(beside_fair)
    assert solve(PASS, rig.reply).win == pytest.approx(least, abs=1e-9)
    assert optimise(PASS, rig.dice).odds.win == pytest.approx(least, abs=1e-9)
    assert rig.curve(np.linspace(0, 1, 1001)).max() == pytest.approx(1 - least, abs=1e-6)
    assert max(rig.reply.second.weights) < 200


def test_other_dice_are_no_rig():
    others = FAIR, Dice(Die.always(2), SICHERMAN.second), Dice.from_totals({7: 1})
    assert [Rig.of(dice) for dice in others] == [None] * 3


@pytest.mark.parametrize("dice", [Rig(3).dice, FAIR, LOADED])
def test_readable_weights_do_as_well(dice):
    best = optimise(PASS, dice)
    simple = readable(best.dice)
    assert max(simple.second.weights) < 1000
    assert solve(PASS, simple).win == pytest.approx(best.odds.win, abs=1e-7)


def test_readable_weights_keep_a_locked_face():
    best = optimise(PASS, Rig(4).dice, locked={"second": [6]})
    simple = readable(best.dice, [6])
    assert simple.second.probabilities[5] == Fraction(1, 6)
    assert solve(PASS, simple).win == pytest.approx(best.odds.win, abs=1e-7)
    assert readable(FAIR, range(1, 7)) == FAIR
