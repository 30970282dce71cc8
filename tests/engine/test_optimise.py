from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from engine import Dice, Die, Duel, InputError, bet, optimise, solve, solve_many
from tests.helpers import FAIR, LOADED, close, lopsided

PASS = bet("pass")
GRID = np.array([(*faces, 10 - sum(faces)) for faces in product(range(11), repeat=5) if sum(faces) <= 10]) / 10


def against(face):
    return Dice(Die.always(face), Die.fair(6))


def test_the_counter_loading_is_found_and_proven_exactly():
    best = optimise(PASS, against(5))
    assert best.dice == Dice(Die.always(5), Die([1, 2, 1, 1, 1, 0]))
    assert (best.odds.win, best.proven, best.exact) == (close(5 / 9), True, True)


def test_an_irrational_optimum_is_not_passed_off_as_a_fraction():
    best = optimise(PASS, against(3))
    assert best.odds.win == pytest.approx(0.5225424859, abs=1e-10)
    assert float(best.dice.second.probabilities[3]) == pytest.approx((5**0.5 - 1) / 4, abs=1e-8)
    assert (best.proven, best.exact) == (True, False)


@pytest.mark.parametrize(
    ("these", "options", "win"),
    [
        (FAIR, {}, 0.3939774538),
        (against(5), {"floor": 0.05}, 26 / 45),
        (FAIR, {"floor": 0.15, "ceiling": 0.2}, 0.4823579755),
        (FAIR, {"floor": 0.15, "ceiling": 0.2, "goal": "max"}, 0.5016989073),
    ],
)
def test_known_optima_of_the_pass_line(these, options, win):
    best = optimise(PASS, these, **options)
    assert (best.odds.win, best.proven) == (pytest.approx(win, abs=1e-10), True)


@pytest.mark.parametrize("seed", range(12))
def test_the_minimum_is_proven_against_any_first_die(seed):
    these = lopsided(seed, orders=seed % 4 + 1)
    best = optimise(PASS, these)
    assert best.proven
    assert best.odds.win <= solve_many(PASS, these.first.chances[:, None] * GRID[:, None]).win.min() + 1e-9


@pytest.mark.parametrize("goal", ["min", "max"])
@pytest.mark.parametrize("load", ["first", "same"])
@pytest.mark.parametrize("name", ["dont-pass", "field", "hard-6", "small", "repeater-4", "muggsy", "sharp-shooter"])
def test_no_point_of_a_grid_does_better(name, load, goal):
    rule, grid, sign = bet(name), 0.02 + 0.88 * GRID, 1 if goal == "min" else -1
    best = optimise(rule, LOADED, load, goal, "value", floor=0.02)
    second = grid[:, None] if load == "same" else LOADED.second.chances
    assert sign * best.odds.value <= (sign * solve_many(rule, grid[:, :, None] * second).value).min() + 1e-9
    assert min(best.dice.first.probabilities) >= Fraction(1, 50)
    assert best.dice.second == (best.dice.first if load == "same" else LOADED.second)
    assert best.odds == solve(rule, best.dice)


def test_both_dice_do_at_least_as_well_as_one():
    options = {"goal": "max", "floor": 0.1, "ceiling": 0.3}
    both, *fewer = (optimise(bet("small"), FAIR, load, **options).odds.win for load in ("both", "same", "first"))
    assert both >= max(fewer) * (1 - 1e-9)


def test_without_a_certificate_it_is_only_the_best_found():
    best = optimise(bet("make-em-all"), FAIR, goal="max")
    assert (best.dice.second, best.proven, best.attained) == (Die([1, 0, 0, 0, 0, 1]), False, True)


def test_a_supremum_where_the_game_stops_ending_is_flagged():
    for rule, these, measure in [(bet("make-em-all"), FAIR, "win"), (Duel(), Dice.fair(4), "value")]:
        best = optimise(rule, these, "both", "max", measure)
        assert (best.attained, best.proven, best.odds.never) == (False, False, 0)


def test_locked_faces_keep_their_chances():
    best = optimise(PASS, LOADED, locked={"second": [1, 5]})
    before, after = LOADED.second.probabilities, best.dice.second.probabilities
    assert (after[0], after[4]) == (before[0], before[4])
    assert best.odds.win < solve(PASS, LOADED).win


def test_progress_can_interrupt():
    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        optimise(bet("small"), FAIR, progress=stop)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"floor": 0.2}, "floors"),
        ({"ceiling": 0.1}, "ceilings"),
        ({"floor": 0.1, "ceiling": 0.05}, "above the ceiling"),
        ({"load": "third"}, "die to load"),
        ({"goal": "best"}, "goal"),
        ({"measure": "luck"}, "measure"),
        ({"locked": {"third": [1]}}, "locked"),
    ],
)
def test_impossible_requests_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        optimise(PASS, FAIR, **options)
