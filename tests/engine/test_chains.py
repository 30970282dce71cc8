"""Large chains: right, sparse, bounded in memory, and open to interruption."""

import random
import tracemalloc
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
import scipy

from engine import Collect, Dice, Die, Duel, End, InputError, bet, simulate, solve, solve_many
from engine.progress import watching
from engine.rule import by_total
from engine.solver import build_chain, building, expected_visits, forget_chains, solve_loadings, state_values
from tests.engine.oracle import oracle
from tests.engine.test_rules import Custom
from tests.helpers import FAIR, close


@dataclass(frozen=True)
class Line:
    squares: int
    start: int

    @by_total
    def step(self, square, roll):
        square += 1 if roll.total == 2 else -1
        return (1, End("top")) if square == self.squares else (0, square) if square else (-1, End("bottom"))


@dataclass(frozen=True)
class Grid:
    side: int

    @property
    def start(self):
        return self.side // 2, self.side // 2

    @by_total
    def step(self, place, roll):
        x, y = place[0] + (1, -1, 0, 0)[roll.total - 1], place[1] + (0, 0, 1, -1)[roll.total - 1]
        if 0 < x <= self.side and 0 < y <= self.side:
            return 0, (x, y)
        return (1, End("east")) if x > self.side else (-1, End("elsewhere"))


@pytest.mark.parametrize(("down", "up"), [(1, 1), (1001, 1000), (11, 10), (1, 10**20)])
def test_a_walk_of_5000_squares_against_the_gamblers_ruin(down, up):
    ratio, odds = Fraction(down, up), solve(Line(5000, 2), Dice(Die([down, up])))
    win = Fraction(2, 5000) if ratio == 1 else (ratio**2 - 1) / (ratio**5000 - 1)
    rolls = 2 * 4998 if ratio == 1 else (2 - 5000 * win) * (ratio + 1) / (ratio - 1)
    assert (odds.win, odds.lose, odds.mean_rolls) == (close(win), close(1 - win), close(rolls))


def test_a_walk_in_fractions():
    ratio = Fraction(7, 5)
    assert solve(Line(200, 50), Dice(Die([7, 5])), exact=True).win == (ratio**50 - 1) / (ratio**200 - 1)


def test_a_100_by_100_grid_against_a_sparse_solve():
    east, west, north, south = np.array([26, 25, 24, 27]) / 102
    across, along = (scipy.sparse.diags([a, b], [1, -1], (100, 100)) for a, b in ((east, west), (north, south)))
    system = (scipy.sparse.eye(10_000) - scipy.sparse.kronsum(along, across)).tocsc()
    wins = scipy.sparse.linalg.spsolve(system, np.r_[np.zeros(9900), [east] * 100]).reshape(100, 100)
    dice = Dice(Die([26, 25, 24, 27]))
    values = state_values(Grid(100), dice)
    np.testing.assert_allclose(values.win, [wins[x - 1, y - 1] for x, y in values.states], rtol=1e-9)
    assert solve(Grid(100), dice).win == close(wins[49, 49], 1e-10)
    assert build_chain(Grid(100), dice).cost < 10**8  # dense elimination takes 10¹²/3


def test_ten_times_the_squares_take_about_ten_times_the_work_and_space():
    few, many = (build_chain(Line(squares, 2), Dice(Die.fair(2))).structure.plan for squares in (500, 5000))
    assert many.work < 12 * few.work
    assert many.workspace < 12 * few.workspace


@pytest.mark.parametrize("seed", range(6))
def test_tangled_cycles_against_the_oracle(seed):
    draw, die = random.Random(seed), Dice(Die([10 ** (3 * seed), 1, 0 if seed % 2 else 5]))
    ends = [(1, End("win")), (-2, End("lose"))]
    table = [[draw.choice([(0, draw.randrange(20))] * 8 + ends) for _ in range(3)] for _ in range(20)]
    rule = Custom(lambda state, roll: table[state][roll.total - 1])
    exact, floats = solve(rule, die, exact=True), solve(rule, die)
    for name, number in oracle(rule, die).items():
        assert (getattr(exact, name), getattr(floats, name)) == (number, close(number))


@pytest.mark.parametrize("length", [12, 17, 20, 30, 45])
def test_a_cycle_too_hard_for_floats_to_leave_is_not_taken_for_a_trap(length):
    def step(count, roll):
        return (0, 0) if roll.total == 1 else (0, count + 1) if count < length else (1, End("run"))

    run, die = Custom(step), Dice(Die([10**20, 1]))
    odds, batch = solve(run, die), solve_loadings(run, die, [np.array([[1e20, 1], [1, 1]])])
    assert (odds.win, odds.never, odds.value) == (1, 0, 1)
    np.testing.assert_allclose([*batch.value, *state_values(run, die).win, *expected_visits(run, die).endings], 1)
    with pytest.raises(InputError, match="too long to simulate"):
        simulate(run, die, 10)


def test_a_trap_too_remote_for_floats_still_makes_the_mean_infinite():
    run = Custom(lambda count, roll: (1, 30) if count == 30 else (0, count + 1) if roll.total == 2 else (0, End("out")))
    odds = solve(run, Dice(Die([10**20, 1])))
    assert (odds.value, odds.mean_rolls) == (np.inf, np.inf)


def test_a_duel_of_two_d100s_is_small():
    forget_chains()
    tracemalloc.start()
    value = solve(Duel(), Dice.fair(100), exact=True).value
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert value == Fraction(100**2 - 1, 6)
    assert peak < 20e6


def test_the_cache_is_bounded_by_the_bytes_that_it_really_holds(monkeypatch):
    monkeypatch.setattr(building, "_chains", type(building._chains)(2**20, building._chains.getsizeof))
    solve(Line(9, 1), coin := Dice(Die.fair(2)))
    tracemalloc.start()
    for start in range(1, 7):
        solve(Line(400, start), coin)
        solve(Collect(range(start + 2, start + 8), [2]), FAIR)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 1 < len(building._chains) < 12
    assert held < 2**20


class CancelledError(Exception):
    pass


def cancelling(allowed):
    shares = []

    def watcher(share):
        shares.append(share)
        if len(shares) > allowed:
            raise CancelledError

    return watching(watcher)


@pytest.mark.parametrize(
    "work",
    [
        lambda: solve(bet("make-em-all"), FAIR, exact=True).win,
        lambda: solve(Grid(15), Dice(Die([1, 2, 3, 4]))).win,
        lambda: solve_many(bet("small"), np.ones((5000, 6, 6))).win[-1],
        lambda: simulate(bet("pass"), FAIR, 1000).win,
    ],
)
def test_work_can_be_cancelled_at_any_checkpoint_and_leaves_no_harm(work):
    expected = work()
    for allowed in (0, 2, 6):
        forget_chains()
        with pytest.raises(CancelledError), cancelling(allowed):
            work()
        assert work() == expected


def test_a_fraction_too_long_for_a_large_cycle_is_refused():
    with pytest.raises(InputError, match="digits"):
        solve(Grid(100), Dice(Die([26, 25, 24, 27])), exact=True)
