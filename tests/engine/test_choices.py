"""Processes: throws of some of the dice, moves without a roll, and choices against every strategy there is."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from engine import Dice, Die, End, InputError, simulate, solve, solve_many, win_within
from engine.rule import Choice, Priced, Throw
from engine.solver import best_strategy, expected_visits, forget_chains, moves, precision, solve_loadings, state_values
from tests.helpers import FAIR, close

D6, COIN = Dice(Die.fair(6)), Dice(Die.fair(2))
ONE_DIE = Throw((0,), "sum")


@dataclass(frozen=True)
class Pig:
    start = (0, "choose")

    def waits_for(self, state):
        return Choice(("roll", "hold")) if state[1] == "choose" else ONE_DIE

    def step(self, state, answer):
        total = state[0]
        if state[1] == "choose":
            return (0, (total, "roll")) if answer == "roll" else (total, End("held"))
        if answer == 1:
            return 0, End("wiped out", "lose")
        return (0, (total + answer, "choose")) if total + answer < 100 else (total + answer, End("held"))


@dataclass(frozen=True)
class Table:
    """Row n is ("throw" or "choose", and the (cash, next row or End) of each face or option)."""

    rows: tuple
    start = 0

    def waits_for(self, state):
        kind, *options = self.rows[state]
        return ONE_DIE if kind == "throw" else Choice(tuple(range(1, len(options) + 1))) if options[1:] else None

    def step(self, state, answer):
        return self.rows[state][answer or 1]


WIN, LOSE = (1, End("win")), (-1, End("lose"))


def test_pig_rolls_up_to_twenty_where_the_tie_goes_to_the_first():
    for exact in (False, True):
        rolled = [it.state[0] for it in best_strategy(Pig(), D6, exact) if it.options[it.chosen] == "roll"]
        assert sorted(rolled) == [0, *range(2, 21)]
    assert solve(Pig(), D6, exact=True).value == Fraction(492303203, 60466176)
    assert solve(Pig(), D6).variance == close(solve(Pig(), D6, exact=True).variance)


def test_the_strategy_follows_the_dice_and_a_batch_agrees():
    loadings = np.random.default_rng(1).integers(1, 9, (12, 6))
    batch = solve_loadings(Pig(), D6, [loadings])
    for at, weights in enumerate(loadings):
        exact = solve(Pig(), Dice(Die(weights)), exact=True)
        assert batch.value[at] == close(exact.value)
        assert solve(Pig(), Dice(Die(weights))).value == close(exact.value)
    assert solve_many(PigWithItsDie(), loadings).value == pytest.approx(batch.value)


class PigWithItsDie(Pig):
    dice = D6


def test_a_complex_step_gives_the_slope_under_the_best_strategy():
    weights, nudge = np.array([2.0, 1, 3, 1, 2, 4]), np.eye(6)[0]
    slope = solve_loadings(Pig(), D6, [weights + 1e-40j * nudge]).value.imag / 1e-40
    ahead, behind = solve_loadings(Pig(), D6, [np.array([weights + 1e-6 * nudge, weights - 1e-6 * nudge])]).value
    assert slope[0] == close((ahead - behind) / 2e-6, 1e-6)


def test_playing_pig_by_its_best_strategy():
    odds, played = solve(Pig(), D6), simulate(Pig(), D6, 50_000)
    assert abs(played.value - odds.value) < 4 * played.value_error
    assert win_within(Pig(), D6, 3) == 0
    assert win_within(Pig(), D6, 11) == close(odds.win)
    assert solve(Pig(), D6, after=[6, 6, 6, 6]).value == 24
    with pytest.raises(InputError, match="after the end"):
        solve(Pig(), D6, after=[6, 6, 6, 6, 6])


def test_scaled_gains_change_the_strategy():
    gamble = Table((("choose", (0, End("pass")), (0, 1)), ("throw", WIN, (-2, End("lose")))))
    assert [solve(Priced(gamble, (), scale=scale), COIN, True).value for scale in (1, 3)] == [0, Fraction(1, 2)]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("options", "value", "never", "chosen"),
    [
        ((LOSE, (0, 0)), 0, 1, 1),
        (((0, 0), WIN, (1, End("too"))), 1, 0, 1),
        ((WIN, (1, 0)), math.inf, 1, 1),
        (((-1, 0), LOSE), -1, 0, 1),
        (((-2, 0), (-1, 0)), -math.inf, 1, 1),
        (((0, 0), (0, End("push"))), 0, 1, 0),
    ],
)
def test_strategies_that_need_not_end(options, value, never, chosen, exact):
    game = Table((("choose", *options),))
    odds = solve(game, COIN, exact)
    assert (odds.value, odds.never, best_strategy(game, COIN, exact)[0].chosen) == (value, never, chosen)


def test_a_gain_too_rare_for_floats_to_see_in_one_step_is_still_taken():
    runs = (("throw", (0, 0), (0, at + 1) if at < 70 else (100, End("run"))) for at in range(1, 71))
    assert solve(Table((("choose", WIN, (0, 1)), *runs)), COIN).value == close(100)


def test_a_batch_takes_such_a_gain_too_and_keeps_its_slope():
    game = Table((("choose", WIN, (0, 1)), ("throw", (0, 2), (0, 0)), ("throw", (100, End("run")), (0, 0))))
    loadings = np.array([[1, 1], [1e-12, 1], [0, 1], [1e-20, 1]])
    for rows in (loadings, loadings + 0j):
        forget_chains()
        assert solve_loadings(game, COIN, [rows[::-1]]).value[::-1] == pytest.approx([100, 100, 1, 100])


def test_a_chain_too_large_to_settle_such_a_choice_is_refused_unless_the_tie_is_harmless(monkeypatch):
    monkeypatch.setattr(precision, "AFFORDABLE", 0)
    monkeypatch.setattr(precision, "MAX_CLOSE_WORK", 0)
    rare = Table((("choose", WIN, (0, 1)), ("throw", (0, 2), (0, 0)), ("throw", (100, End("run")), (0, 0))))
    coin = Dice(Die([1, 10**12]))
    for ask in (lambda: solve(rare, coin), lambda: solve_loadings(rare, coin, [coin.first.chances])):
        forget_chains()
        with pytest.raises(InputError, match="too close to tell apart"):
            ask()
    twins = Table((("choose", (0, 1), (0, 2)), ("throw", (0, 0), LOSE), ("throw", (0, 0), LOSE)))
    best_already = Table((("choose", WIN, (0, 1)), ("throw", (0, 0), WIN)))
    bet_of_0 = Table((("choose", (0, 1), (0, 2)), ("throw", (0, 0), (0, 0)), ("throw", WIN, (0, End("push")))))
    assert [solve(game, COIN).value for game in (twins, best_already, bet_of_0)] == [-1, 1, 0.5]


def random_table(seed):
    draw, size = random.Random(seed), 5

    def move():
        ends = draw.random() < 0.25
        return (
            (draw.randint(-3, 3), End("over")) if ends else (draw.choice([0] * 6 + [-1, -1, 1]), draw.randrange(size))
        )

    return Table(tuple((draw.choice(["throw", "choose"]), move(), move()) for _ in range(size)))


def discounted(rows, chances, patience=1 - Fraction(1, 10**30)):
    """The value from row 0 with the future worth a hair less, by plain Gauss–Jordan."""
    system = [[Fraction(at == row) for at in range(len(rows) + 1)] for row in range(len(rows))]
    for line, (kind, *options) in zip(system, rows, strict=True):
        for chance, (cash, after) in zip(chances if kind == "throw" else [1], options, strict=True):
            line[-1] += chance * cash
            if not isinstance(after, End):
                line[after] -= patience * chance
    for at in range(len(rows)):
        pivot = [entry / system[at][at] for entry in system[at]]
        system = [[a - line[at] * b for a, b in zip(line, pivot, strict=True)] for line in system]
        system[at] = pivot
    return system[0][-1]


@pytest.mark.parametrize("seed", range(100))
def test_random_games_against_every_strategy(seed):
    game, coin = random_table(seed), Dice(Die([1 + seed % 3, 1]))
    fixed = [[row] if row[0] == "throw" else [("choose", option) for option in row[1:]] for row in game.rows]
    best = max(discounted(rows, coin.first.probabilities) for rows in product(*fixed))
    try:
        values = [solve(game, coin, exact).value for exact in (False, True)]
    except InputError as error:
        assert "no mean" in str(error)
        values = [state_values(game, coin).value[0]]
        assert math.isnan(values[0])
        return
    expected = math.copysign(math.inf, best) if abs(best) > 10**15 else float(best)
    assert [*values, solve_loadings(game, coin, [coin.first.chances]).value[0]] == pytest.approx([expected] * 3)


def test_moves_without_a_roll_are_folded_into_the_rolls():
    game = Table((("choose", (-2, 1)), ("throw", (0, 2), LOSE), ("choose", (5, 1))))
    found = moves(game, COIN)
    named = [*found.states, *(ending.name for ending in found.endings)]
    listed = {(named[a], named[b], found.amounts[c]) for a, b, c in zip(*found[2:4], found.cash, strict=True)}
    assert listed == {(0, 1, 3), (0, "lose", -3), (1, 1, 5), (1, "lose", -1)}
    odds = solve(game, COIN, exact=True)
    assert (odds.value, odds.mean_rolls, odds.variance) == (2, 2, 50)
    assert expected_visits(game, COIN, exact=True).payments == {-2: 1, 5: 1}


def test_pays_that_floats_cannot_tell_apart_still_have_a_variance():
    game = Table((("throw", (10**20, End("less")), (10**20 + 2, End("more"))),))
    assert solve(game, COIN).variance == close(1)


def test_a_game_may_end_before_any_roll():
    game = Table((("choose", LOSE, WIN),))
    assert (solve(game, COIN).win, solve(game, COIN, True).mean_rolls, win_within(game, COIN, 0)) == (1, 0, 1)
    assert simulate(game, COIN, 10).value == 1


@dataclass(frozen=True)
class Look:
    """Ends with what is seen of one throw."""

    throw: Throw
    start = None

    def waits_for(self, _):
        return self.throw

    def step(self, _, seen):
        return 0, End(seen)


@pytest.mark.parametrize(("seen", "see"), [("tuple", tuple), ("sum", sum), ("sorted", lambda it: tuple(sorted(it)))])
def test_what_is_seen_of_a_throw_against_every_roll(seen, see):
    dice = Die([1, 2, 3], [-1, 0, 1]), Die([4, 1, 0, 2], [2, 2, 5, 0])
    places, expected = (1, 0, 1, 0), {}
    for roll in product(*(zip(dice[place].faces, dice[place].probabilities, strict=True) for place in places)):
        faces, chances = zip(*roll, strict=True)
        expected[see(faces)] = expected.get(see(faces), 0) + math.prod(chances)
    assert solve(Look(Throw(places, seen)), Dice(*dice), exact=True).outcomes == expected
    assert solve(Look(Throw(places, seen)), Dice(*dice)).outcomes == pytest.approx(expected, rel=1e-14)


def test_ten_dice_have_51_totals():
    ten = Dice(*[Die.fair(6)] * 10)
    assert solve(Look(Throw(None, "sum")), ten, exact=True).outcomes == ten.totals
    assert (len(ten.totals), ten.totals[35]) == (51, Fraction(4395456, 6**10))
    with pytest.raises(InputError, match="100,000 outcomes"):
        solve(Look(Throw()), ten)


@pytest.mark.parametrize(
    ("throw", "dice", "cause"),
    [
        (Throw((2,)), FAIR, "more dice"),
        (Throw((0,)), Dice.from_table([[1, 2], [3, 4]]), "whole throw"),
        (Throw(), Dice.from_totals({7: 1}), "needs the faces"),
    ],
)
def test_dice_that_cannot_make_a_throw(throw, dice, cause):
    with pytest.raises(InputError, match=cause):
        solve(Look(throw), dice)
