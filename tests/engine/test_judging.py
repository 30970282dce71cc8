"""From a log to a verdict, and on to the bets."""

import numpy as np
import pytest
import scipy

from engine import Dice, InputError, bet, fairness, read_rolls, solve
from engine.logs import sequential
from engine.logs.assembling import pair_table
from engine.logs.posterior import estimates, posterior
from tests.helpers import FAIR, LOADED, ROLLS, close, dice, throws


def sample(name):
    return read_rolls((ROLLS / name).read_bytes())


def log_of(these, count, seed=1):
    return read_rolls("die1,die2\n" + "".join(f"{a},{b}\n" for a, b in throws(these, count, seed)))


def test_one_die():
    result = fairness(sample("faces-tally.csv"))
    assert result.fits[0].statistic == close(13.16)
    assert result.p_value == pytest.approx(0.021925, abs=5e-7)


def test_wolf_is_far_from_fair_yet_independent():
    log = sample("table-wolf.csv")
    result = fairness(log)
    assert result.p_value < 1e-50
    assert not result.correlated
    assert round(result.independence.p_value, 2) == 0.81
    assert result.independence.p_value == close(scipy.stats.chi2_contingency(pair_table(log)).pvalue, 1e-9)


def test_intervals_are_scipys_exact_ones():
    fit = fairness(read_rolls("face,count\n1,0\n2,9\n3,4\n4,7\n5,1\n6,30")).fits[0]
    expected = [scipy.stats.binomtest(int(count), 51).proportion_ci() for count in fit.counts]
    assert np.transpose(fit.intervals()) == pytest.approx(np.array(expected))


def test_small_counts_are_simulated():
    fit = fairness(read_rolls("1\n1\n1")).fits[0]
    assert fit.simulated
    assert fit.p_value == pytest.approx(1 / 36, abs=0.004)  # three alike


def test_several_dice_are_allowed_for():
    result = fairness(log_of(FAIR, 300, seed=4))
    assert result.p_value == min(1, 4 * min(test.p_value for test in [*result.fits, result.independence]))


def test_correlation_is_seen_where_each_die_is_fair():
    doubles = Dice.from_table([[1 + 3 * (a == b) for b in range(6)] for a in range(6)])
    assert fairness(log_of(doubles, 2000)).correlated


def test_sorted_pairs_are_not_tested_die_by_die():
    result = fairness(sample("pairs-higher-first.csv"))
    assert ([fit.name for fit in result.fits], result.independence) == (["Both dice, pooled", "Totals"], None)
    assert not result.suspect


def test_more_rolls_detect_smaller_loadings():
    assert 1 / 6 < fairness(log_of(FAIR, 5000)).detectable() < fairness(log_of(FAIR, 200)).detectable() < 0.4


def test_looking_after_every_throw_seldom_accuses_fair_dice():
    assert sum(sequential.convinced(throws(FAIR, 1000, seed)) for seed in range(200)) <= 10
    assert sequential.convinced(throws(LOADED, 300))
    assert sequential.p_value([]) == 1


def test_the_bayes_factor_has_mean_one_under_fair_dice():
    factors = [10 ** sequential.evidence([first, second])[-1] for first in FAIR.pairs for second in FAIR.pairs]
    assert np.mean(factors) == close(1, 1e-9)


def test_an_interval_is_the_beta_distributions():
    log = sample("totals-tally.csv")
    estimate = dict(estimates(posterior(log), {"seven": bet("any-seven")}, draws=40_000))["seven"]
    sevens = scipy.stats.beta(9 + 6, 51 + 30)
    assert [estimate.low, estimate.high] == pytest.approx(5 * sevens.ppf([0.025, 0.975]) - 1, abs=0.01)
    assert estimate.positive == pytest.approx(sevens.sf(0.2), abs=0.01)


def test_totals_leave_out_the_bets_that_need_faces():
    found = dict(estimates(posterior(sample("totals-lines.txt")), {name: bet(name) for name in ("pass", "hard-6")}))
    assert found["hard-6"] is None
    assert found["pass"].low < 0 < found["pass"].high


def test_a_real_edge_is_called_favourable_and_noise_is_not():
    def called(log):
        rules = {number: bet(f"place-{number}") for number in (4, 5, 6, 8, 9, 10)}
        return any(it.favourable(fairness(log).suspect) for _, it in estimates(posterior(log), rules, draws=400))

    assert called(log_of(dice([3, 3, 3, 1, 1, 1]), 2000))
    assert sum(called(log_of(FAIR, 300, seed)) for seed in range(40)) <= 2


def test_loaded_dice_do_not_make_an_edge_of_bets_that_are_exactly_even():
    flats = dice([2, 1, 1, 1, 1, 2])
    rules = {hop: bet(f"hop-{hop}") for hop in ("1-2", "1-3", "1-4", "1-5", "2-6", "3-6", "4-6", "5-6")}
    assert {solve(rule, flats, exact=True).value for rule in rules.values()} == {0}
    beliefs = (posterior(log_of(flats, 1000, seed)) for seed in range(60))
    assert sum(any(it.favourable(True) for _, it in estimates(belief, rules)) for belief in beliefs) <= 3


def test_the_fitted_dice_are_the_counts_and_the_prior():
    log = sample("table-wolf.csv")
    assert posterior(log, 6).mean().first.probabilities[0] * 20_006 == 3408
    assert solve(bet("make-em-all", pays=175), posterior(log, 1).mean()).value == pytest.approx(0.084, abs=5e-4)
    with pytest.raises(InputError, match="prior"):
        posterior(log, 0)
