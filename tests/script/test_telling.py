"""What is told of a script besides its odds: the strategy, the distributions, the chain and one game."""

import math
from fractions import Fraction

import numpy as np
import pytest

from engine import Dice, Die, Game, solve
from engine.games import winnings
from engine.script import advise, gains, graph, lengths, play, sample

PIG = Game(sample("pig"))


def rules(game, dice=None):
    return [rule for advice in advise(game, dice or game.dice) for rule in advice.rules]


@pytest.mark.parametrize(("weights", "last"), [([1] * 6, 20), ([1, 2, 2, 2, 2, 2], 40), ([3, 1, 1, 1, 1, 1], 6)])
def test_pig_rolls_while_a_roll_gains_as_much_as_it_risks(weights, last):
    assert last == sum(face * weight for face, weight in enumerate(weights[1:], 2)) // weights[0]
    assert rules(PIG, Dice(Die(weights))) == [f"roll while total ≤ {last}", f"hold when total ≥ {last + 1}"]


def test_strategies_in_the_scripts_own_words():
    assert rules(Game(sample("non-transitive"))) == ["always choose blue"]
    five = Game(sample("five-of-a-kind"))
    assert rules(five) == ["choose a number that is commonest in hand"]
    assert ", except in " in rules(five, Dice(Die([2, 2, 2, 2, 2, 3])))[0]
    assert rules(Game(sample("three-tries"))) == [
        "keep when tries_left = 1 and face ≥ 4; or tries_left = 2 and face ≥ 5",
        "roll again when tries_left = 1 and face ≤ 3; or tries_left = 2 and face ≤ 4",
    ]


def test_a_strategy_that_gains_or_stalls_for_ever():
    gaining = Game("d = die(6)\nwhile choose('stop', 'go') == 'go':\n    pay(roll(d) - 3)")
    assert (solve(gaining, gaining.dice).value, rules(gaining)) == (math.inf, ["always choose go"])
    stalling = Game("d = die(6)\nwhile choose('play', 'wait') == 'wait':\n    roll(d)\nlose()")
    odds = solve(stalling, stalling.dice, exact=True)
    assert (odds.value, odds.never, rules(stalling)) == (0, 1, ["always choose wait"])


def test_the_duels_gains_agree_with_its_recurrence():
    game, dice = Game(sample("duel")), Dice(Die([4, 3, 2, 1]), Die([1, 2, 3, 4]))
    found = gains(game, dice)
    assert [found.chances[gain] for gain in range(30)] == pytest.approx(winnings(dice, 30)[0], abs=1e-6)
    assert found.missing < 1e-5


def test_a_long_walks_length_agrees_with_its_eigenvalues():
    game = Game(sample("long-walk"))
    found, modes = lengths(game, game.dice), np.arange(1, 5000, 2) * np.pi / 5000
    edges = found.width * np.arange(1, len(found.chances) + 1) - 1
    lasting = (np.cos(modes) ** edges[:, None] * np.sin(2000 * modes) / np.tan(modes / 2)).sum(axis=1) / 2500
    assert 1 - np.cumsum(found.chances) == pytest.approx(lasting, abs=1e-5)


def test_a_small_chain_is_drawn_and_a_large_one_is_not():
    game = Game(sample("two-sixes"))
    nodes, arrows = graph(game, game.dice)
    drawn = {(nodes[it.source].label, nodes[it.target].label): Fraction(it.chance).limit_denominator() for it in arrows}
    sixth = Fraction(1, 6)
    assert drawn == {
        ("run = 0", "run = 0"): 5 * sixth,
        ("run = 0", "run = 1"): sixth,
        ("run = 1", "run = 0"): 5 * sixth,
        ("run = 1", "win"): sixth,
    }
    assert graph(Game(sample("make-em-all")), Dice.fair()) is None


def test_a_played_game_follows_its_rolls_and_the_strategy():
    for seed in range(20):
        moments = play(PIG, PIG.dice, seed)
        faces = [face for moment in moments for _, face in moment.thrown]
        assert {moment.line for moment in moments if moment.thrown} == {6}
        assert moments[-1].gain == (0 if faces[-1] == 1 else sum(faces))
        assert sum(faces[:-1]) <= 20
        assert faces[-1] == 1 or sum(faces) > 20
    assert play(PIG, PIG.dice, 3) == play(PIG, PIG.dice, 3)
    assert play(Game(sample("two-sixes")), Dice(Die.always(1)), 1)[-1].ending is None
