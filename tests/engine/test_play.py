"""Seeded play: one game, many games, and the wait for a win."""

from collections import Counter

import pytest

from engine import Dice, Duel, InputError, Roll, bet
from engine.play import play_game, replay
from tests.helpers import FAIR, LOADED, dice

ALL = bet("make-em-all")
ENDLESS = dice([1, 0, 0, 3], [0, 1, 2, 0])  # never a tie


def test_a_game_is_the_same_roll_by_roll_as_at_once():
    for game in range(20):
        whole, rolls = play_game(ALL, LOADED, 5, game), []
        for _ in whole.turns:
            rolls = play_game(ALL, LOADED, 5, game, after=rolls, most=1).rolls
        assert whole.ending
        assert replay(ALL, rolls) == whole
    assert len({play_game(ALL, FAIR, seed, game, most=3).turns for seed in (1, 2) for game in (0, 1)}) == 4


def test_a_game_keeps_its_cash():
    played = replay(Duel(), [Roll(1, 4), Roll(3, 1), Roll(2, 3), Roll(2, 2), Roll(1, 4)])
    assert [turn.cash for turn in played.turns] == [3, 0, 1, 0]
    assert played.gain == 4
    assert replay(bet("pass"), [Roll(2, 2), Roll(3, 4)]).ending.result == "lose"


def test_an_endless_game_stops_at_the_bound_and_shows_only_possible_faces():
    played = play_game(Duel(), ENDLESS, 1, most=3000)
    seen = Counter(played.rolls)
    assert (len(played.turns), played.ending) == (3000, None)
    assert set(seen) == {(1, 2), (1, 3), (4, 2), (4, 3)}
    assert seen[4, 3] == pytest.approx(1500, abs=4 * 27.4)


def test_totals_alone_can_be_played():
    assert {roll.total for roll in play_game(ALL, Dice.from_totals({5: 1, 12: 1}), 1, most=50).rolls} == {5, 12}


def test_bad_play_is_refused():
    with pytest.raises(InputError, match="ends at roll 1"):
        play_game(ALL, FAIR, 1, after=[Roll(3, 4), Roll(1, 1)])
    with pytest.raises(InputError, match="seed"):
        play_game(ALL, FAIR, -1)
    with pytest.raises(InputError, match="craps has rules only"):
        play_game(ALL, Dice.fair(8), 1)
