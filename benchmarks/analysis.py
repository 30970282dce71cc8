"""Par sheets and tuned pays, beside icepool and a general root finder."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
import scipy

from engine import Dice, Die, bet, solve
from engine.analysis import BETS, par_sheet
from engine.games import Priced
from engine.solver import forget_chains
from ui.rooms.par_sheet.tuning import tuned
from ui.site import BLANK

from .peers import in_icepool
from .timing import Row, duration, seconds

WEIGHTS = [217, 190, 203, 199, 180, 211]
DICE = Dice(Die(WEIGHTS), Die.fair())


def sheets() -> Iterator[Row]:
    def whole(weights: list[int]) -> float:
        sheet = par_sheet(bet("small"), Dice(Die(weights), Die.fair()))
        assert all(sheet.house_result(bets) for bets in BETS)
        return sheet.odds.win

    def chance_alone(weights: list[int]) -> float:
        return float(in_icepool.collect(range(2, 7), in_icepool.throw(weights, [1] * 6)))

    assert np.isclose(whole(WEIGHTS), chance_alone(WEIGHTS), rtol=1e-12, atol=0)
    loadings = np.random.default_rng(1).integers(150, 250, (20, 6)).tolist()
    ours, peer = (seconds(lambda: list(map(work, loadings)), 3) / len(loadings) for work in (whole, chance_alone))  # noqa: B023
    work, theirs = "Small's par sheet, new dice each call", f"icepool, the win chance alone: {duration(peer)}"
    yield Row(work, duration(ours), theirs, f"{ours / peer:.2f}× its time", "a 55th of a second", ours < 1 / 55)


def _tables(game: str) -> object:
    forget_chains()
    return tuned(BLANK.changed({"first": ",".join(map(str, WEIGHTS)), "target_edge": "2"}), game)


def _by_brent(game: str) -> float:
    """What a user could do without `tune_pays`: one factor on every gain, in floats."""
    forget_chains()
    rule = BLANK.rule(game)
    return float(
        scipy.optimize.brentq(lambda scale: solve(Priced(rule, (), scale=Fraction(scale)), DICE).value + 0.02, 0.1, 10)
    )


def tuning() -> Iterator[Row]:
    for game in ("make-em-all", "sharp-shooter", "iron-cross", "pass-and-two-come"):
        ours, peer = (seconds(partial(work, game), 3) for work in (_tables, _by_brent))
        work = f"{BLANK.title(game)}: the exact and the round pay tables for an edge"
        theirs = f"Brent's method, one factor alone: {duration(peer)}"
        yield Row(work, duration(ours), theirs, f"{ours / peer:.2f}× its time", "1 s", ours < 1)
