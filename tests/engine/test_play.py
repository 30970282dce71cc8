"""Seeded play: one game, many games, and the wait for a win."""

from collections import Counter

import pytest

from engine import Collect, Dice, Duel, InputError, Roll, bet
from engine.play import first_win, play_game, replay, waits, winning_games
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


def test_more_games_add_to_the_earlier_ones_and_close_in():
    few, many = winning_games(ALL, FAIR, 1500, 1), winning_games(ALL, FAIR, 200_000, 1)
    assert few.tolist() == many[many <= 1500].tolist()
    assert len(many) == pytest.approx(200_000 / 190.2, abs=4 * 32.4)
    assert winning_games(Collect([2], stops=[]), dice([1, 1e9, 1, 1, 1, 1]), 3, 1).tolist() == [1, 2, 3]
    assert not len(winning_games(Collect([2], stops=[]), dice([0, 1, 1, 1, 1, 1]), 1000, 1))


def test_the_wait_for_a_win_is_geometric_and_ends_with_a_real_win():
    searches = [first_win(bet("small"), FAIR, 1, attempt) for attempt in range(150)]
    for _, rolls in searches:
        played = replay(bet("small"), rolls)
        assert (played.rolls, played.ending.result) == (rolls, "win")
    assert sum(games for games, _ in searches) / 150 == pytest.approx(37.9, abs=4 * 3.06)


def test_the_wait_for_a_win_is_bounded():
    assert first_win(ALL, dice([0, 1, 1, 1, 1, 1]), 1) == (0, None)
    games, rolls = first_win(ALL, dice([1, 1000, 1000, 1000, 1000, 1]), 1, most_rolls=20_000)
    assert (games, rolls) == (pytest.approx(5000, abs=250), None)


def test_waits_are_exponential_and_keep_their_order():
    long = waits(10_000, 1)
    assert (long.mean(), long.std()) == pytest.approx((1, 1), abs=0.05)
    assert waits(3, 1).tolist() == long[:3].tolist() != waits(3, 1, clock=1).tolist()
