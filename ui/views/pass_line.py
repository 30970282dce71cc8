"""The pass line and the counter-loading puzzle."""

from functools import lru_cache

import numpy as np
from markupsafe import Markup

from engine import Dice, Die, bet, optimise
from engine.explore.optimum import Best
from engine.games.craps import POINTS, made, missed
from engine.games.puzzle import RIGGED, opponent_wins
from engine.solver.solve import solve_fast

from .. import formats
from ..scenario.scenario import Scenario
from .answer import chance_headline, change_stat, edge_stat, fair_odds
from .charts import Axis, Series, bar, lines, percent_tick
from .markup import note, stat, stats, table

PASS = bet("pass")


@lru_cache(maxsize=32)
def best_reply(first: Die, faces: tuple[int, ...]) -> Best:
    """The second die, with these spots, that hurts the shooter most."""
    return optimise(PASS, Dice(first, Die([1] * len(faces), faces)))


def answer(scenario: Scenario) -> Markup:
    odds, fair = solve_fast(PASS, scenario.craps), fair_odds(PASS, scenario.fair("pass"))
    you = stat("You, his opponent, win", formats.chance(odds.lose), formats.one_in(odds.lose))
    figures = you, edge_stat(odds.value, "of the shooter's stake, at 1 to 1"), change_stat(odds.win, fair.win)
    return chance_headline(odds.win, "The shooter wins", *figures)


def distance(scenario: Scenario) -> Markup:
    dice = scenario.craps
    if not dice.independent:
        return note("The puzzle needs two separate dice. Go back to the sliders to try it.", "absent")
    best, now = best_reply(dice.first, dice.second.faces), solve_fast(PASS, dice)
    gap = now.win - best.odds.win
    verdict = "proven best against this first die" if best.proven else "best found against this first die"
    return stats(
        stat("Your chance now", formats.chance(now.lose), "drag the second die to change it"),
        stat("The most you can get", formats.chance(best.odds.lose), verdict),
        stat("Still to find", f"{formats.number(100 * gap, 3)} points", "by loading the second die")
        if gap > 1e-9
        else stat("Still to find", "✓ nothing", "no second die does better", "gain"),
    )


def sources(scenario: Scenario) -> Markup:
    now, fair = solve_fast(PASS, scenario.craps).outcomes, fair_odds(PASS, scenario.fair("pass")).outcomes
    endings = [("Come-out", "natural", "craps"), *((f"Point {point}", made(point), missed(point)) for point in POINTS)]
    top = 0.5 if max(now.values()) <= 0.5 else 1
    rows = [
        (
            name,
            *(cell for end in ends for cell in (formats.chance(now.get(end, 0)), bar(now.get(end, 0), fair[end], top))),
        )
        for name, *ends in endings
    ]
    return table(
        ("Settled on", "Shooter wins", "Grey mark: fair dice", "You win", "Grey mark: fair dice"), rows, "steady"
    )


@lru_cache(maxsize=1)
def _curve() -> Series:
    twos = np.linspace(0, 1, 121)
    return Series("no sixes, the rest equal", "other", twos, opponent_wins(twos))


def argument(scenario: Scenario) -> Markup:
    curve, dice = _curve(), scenario.craps
    peak = [curve.y.argmax()]
    series = [curve, Series("the peak", "other.dot", curve.x[peak], curve.y[peak])]
    if dice.independent and dice.first == RIGGED.first:
        series.append(Series("your die", "now.dot", dice.second.chances[[1]], np.array([solve_fast(PASS, dice).lose])))
    x, y = Axis("chance p of face 2 on your die", 1, percent_tick), Axis("your chance of winning", 0.5, percent_tick)
    return lines("Against a die that always shows 5", x, y, series)
