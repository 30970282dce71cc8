"""The engine beside a hand-written DP, icepool and differential evolution."""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import scipy

from engine import Collect, Dice, Die, Duel, bet, optimise, solve, solve_many
from engine.solver import forget_chains

from .peers import in_icepool, subset_dp
from .timing import Row, duration, megabytes, seconds

ALL = bet("make-em-all")
TOTALS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]


def floats() -> Iterator[Row]:
    loadings = np.random.default_rng(1).integers(1, 1000, (1000, 2, 6)).tolist()
    runs = [
        (
            seconds(lambda: [solve(ALL, Dice(Die(first), Die(second))) for first, second in loadings], 1) / 1000,
            seconds(lambda: [subset_dp.win_one(first, second) for first, second in loadings], 1) / 1000,
        )
        for _ in range(7)
    ]
    ours, peer = np.median(runs, axis=0)
    work = "Make 'Em All in floats, new dice each call"
    yield Row(
        work, duration(ours), f"subset DP: {duration(peer)}", f"{ours / peer:.2f}× its time", "2×", ours < 2 * peer
    )


def fractions() -> Iterator[Row]:
    start = time.perf_counter()
    theirs = in_icepool.collect(TOTALS, in_icepool.throw([1] * 6, [1] * 6))
    peer = time.perf_counter() - start
    assert theirs == solve(Collect(TOTALS), Dice.fair(), exact=True).win

    def from_nothing() -> None:
        forget_chains()
        solve(ALL, Dice.fair(), exact=True)

    for work, ours in (
        ("its chain built", seconds(lambda: solve(ALL, Dice.fair(), True))),
        ("from nothing", seconds(from_nothing, 51)),
    ):
        work = f"Make 'Em All as a fraction, {work}"
        yield Row(
            work,
            duration(ours),
            f"icepool: {duration(peer)}",
            f"{peer / ours:,.0f}× faster",
            "1,000×",
            peer > 1000 * ours,
        )
    wolf = Dice(Die([3407, 3631, 3176, 2916, 3448, 3422]), Die([3246, 3449, 2897, 2841, 3635, 3932]))
    ours = seconds(lambda: solve(ALL, wolf, True))
    yield Row("The same with four-digit weights", duration(ours), "", "", "100 ms", ours < 0.1)

    def duel() -> None:
        forget_chains()
        solve(Duel(), Dice.fair(100), exact=True)

    ours, work = seconds(duel), "A duel of two d100s, from nothing"
    yield Row(work, f"{duration(ours)}, {megabytes(duel):.1f} MB", "", "", "1 s", ours < 1)


def maps() -> Iterator[Row]:
    many = np.random.default_rng(1).dirichlet(np.ones(36), 102_010).reshape(-1, 6, 6)
    few = many[:10_201]
    ours, peer = seconds(lambda: solve_many(ALL, few)), seconds(lambda: subset_dp.win_many(few))
    work = "101 × 101 map of Make 'Em All"
    yield Row(
        work, duration(ours), f"subset DP: {duration(peer)}", f"{ours / peer:.2f}× its time", "3×", ours < 3 * peer
    )
    memory = megabytes(lambda: solve_many(ALL, few))
    yield Row("Its peak allocation", f"{memory:.1f} MB", "", "", "300 MB", memory < 300)
    more = seconds(lambda: solve_many(ALL, many), 3)
    yield Row(
        "Ten times the points",
        duration(more),
        f"the map: {duration(ours)}",
        f"{more / ours:.1f}×",
        "12×",
        more < 12 * ours,
    )


def optima() -> Iterator[Row]:
    for name, goal, sign in (("pass", "min", 1), ("make-em-all", "max", -1)):
        rule = bet(name)

        def cost(weights: np.ndarray, rule: object = rule, sign: int = sign) -> float:
            return sign * solve_many(rule, np.outer(np.ones(6), weights + 1e-12)[None]).win[0]  # type: ignore[arg-type]

        ours = seconds(partial(optimise, rule, Dice.fair(), goal=goal))
        peer = seconds(partial(scipy.optimize.differential_evolution, cost, [(0, 1)] * 6, seed=1), 1)
        versus = f"differential evolution: {duration(peer)}"
        yield Row(f"One-die optimum of {name}", duration(ours), versus, f"{peer / ours:.0f}× faster", "1 s", ours < 1)
