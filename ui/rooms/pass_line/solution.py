"""What the solved puzzle shows: the curve behind the best reply, and the table of all six rigs."""

from functools import lru_cache

import numpy as np

from engine import Dice, InputError, solve
from engine.games import Rig
from engine.solver import solve_fast

from ... import formats
from ...figures import Numbers, stock
from ...scenario import Scenario
from .pictures import GAME, PASS
from .puzzle import RIGS


@lru_cache(maxsize=len(RIGS))
def _curve_of(rig: Rig) -> tuple[Numbers, Numbers]:
    chances, peak = np.linspace(0, 1, 101), rig.reply.second.chances[rig.key - 1]
    curve = stock.series(f"{', '.join(map(str, rig.others))} equal", 100 * chances, 100 * rig.curve(chances), "second")
    return curve, stock.mark("the best", 100 * peak, 100 * solve(PASS, rig.reply).lose, "second")


def _curve(scenario: Scenario) -> Numbers:
    dice, ghost = scenario.dice(GAME), scenario.ghost_dice(GAME)
    if not (rig := Rig.of(dice)):
        raise InputError("This curve is for a first die that always shows one face.")
    curve, peak = _curve_of(rig)
    before = (scenario.ghost_name, ghost) if scenario.pinned and Rig.of(ghost) == rig else ("fair die", rig.dice)
    dots = [
        stock.series(name, [100 * it.second.chances[rig.key - 1]], [100 * solve_fast(PASS, it).lose], colour, "dots")
        for (name, it), colour in ((before, "ghost"), (("your die", dice), "now"))
    ]
    return stock.lines(
        f"You win most, {formats.short(peak['y'])}%, with {formats.short(peak['x'])}% on face {rig.key}",
        stock.axis(f"Chance p of your face {rig.key}", 0, 100, unit="%"),
        stock.axis("You win", 0, 100 if rig.faces(-1) else 60, unit="%"),
        [curve, *dots],
        [peak, *(stock.mark("", dot["x"][0], dot["y"][0], dot["colour"]) for dot in dots)],
    )


@lru_cache(maxsize=1)
def _six_rigs() -> Numbers:
    def chance(dice: Dice) -> Numbers:
        win = solve(PASS, dice, exact=True).win
        return stock.cell(str(win) if win.denominator < 100 else formats.number(float(win)), value=float(win))

    def row(rig: Rig) -> list[str | Numbers]:
        reply = f"{formats.short(100 * rig.reply.second.chances[rig.key - 1], 3)}% on {rig.key}"
        return [f"Always {rig.face}", chance(rig.dice), chance(rig.reply), reply]

    best = max(RIGS.values(), key=lambda rig: solve(PASS, rig.reply).win)
    header = "His die", "He wins beside a fair die", "He wins after your best reply", "Your reply"
    return stock.table(f"Of the six rigs, always {best.face} is his best", header, map(row, RIGS.values()))


CURVE = stock.lines_figure("puzzle-curve", _curve)
SIX_RIGS = stock.table_figure("six-rigs", lambda _: _six_rigs())
