"""The counter-loading puzzle, whose answer stays hidden until it is found or given up."""

from functools import lru_cache

import numpy as np

from engine import Dice, Die, InputError, optimise, solve
from engine.explore import Best
from engine.games import Rig, readable
from engine.inputs import one_of
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, stock
from ...room import Action
from ...scenario import Changes, Constraint, Scenario, field, text
from ..common import FIRST, SECOND
from .pictures import GAME, PASS

RIGS = {str(face): Rig(face) for face in range(1, 7)}
FAIR = "fair"
SOLVED, CLOSE = 0.001, 0.02  # short of the best chance; a hand on a slider can come within the first
NEEDS_TWO_DICE = "The puzzle needs two separate dice: rig his, or go back to the sliders."

REVEALED = field.optional("revealed", text.read_die, lambda die: text.joined(die.weights))
"""The weights of the first die whose answer is out, so that another die is a new puzzle."""


@lru_cache(maxsize=32)
def best_reply(first: Die, faces: tuple[int, ...]) -> Best:
    """The second die, with these spots, that hurts the shooter most."""
    dice = Dice(first, Die([1] * len(faces), faces))
    if rig := Rig.of(dice):
        reply = Dice(first, rig.reply.second)
        return Best(reply, solve(PASS, reply), proven=True)
    return optimise(PASS, dice)


def _shortfall(dice: Dice) -> float:
    return best_reply(dice.first, dice.second.faces).odds.lose - solve_fast(PASS, dice).lose


def _solved(dice: Dice) -> bool:
    return bool(Rig.of(dice)) and _shortfall(dice) < SOLVED


def revealed(scenario: Scenario) -> bool:
    dice, asked = scenario.dice(GAME), scenario[REVEALED]
    return dice.independent and (bool(asked and asked.weights == dice.first.weights) or _solved(dice))


def rig_in_force(scenario: Scenario) -> str:
    dice = scenario.dice(GAME)
    rig = Rig.of(dice)
    return str(rig.face) if rig else FAIR if dice.independent and dice.first == Die.fair() else ""


def _stays_revealed(before: Scenario, after: Scenario, changes: Changes) -> Changes:
    """Whoever has solved it may move on from the best die without losing the explanation."""
    same_puzzle = before.text(FIRST.weights) == after.text(FIRST.weights) and REVEALED.name not in changes
    return {REVEALED.name: before.text(FIRST.weights)} if same_puzzle and _solved(before.dice(GAME)) else {}


def _rig(scenario: Scenario, face: str) -> Changes:
    """A new puzzle starts from a fair second die, unless a padlock holds that one."""
    first = Die.fair() if one_of(face, "The rig", [FAIR, *RIGS]) == FAIR else RIGS[face].dice.first
    second = SECOND.die(scenario) if SECOND.locked(scenario) else Die.fair()
    return scenario.loading(GAME, Dice(first, second)) | {REVEALED.name: ""}


def _give_up(scenario: Scenario) -> Changes:
    dice, locked = scenario.dice(GAME), SECOND.locked(scenario)
    if not dice.independent:
        raise InputError(NEEDS_TWO_DICE)
    best = optimise(PASS, dice, locked={"second": locked}) if locked else best_reply(dice.first, dice.second.faces)
    return scenario.loading(GAME, readable(best.dice, locked)) | {REVEALED.name: scenario.text(FIRST.weights)}


def _progress(scenario: Scenario) -> Numbers:
    dice = scenario.dice(GAME)
    if not dice.independent:
        return stock.note(NEEDS_TWO_DICE, "quiet")
    if not revealed(scenario):
        if not Rig.of(dice):
            return stock.note("Rig his die, the first. Then load yours, the second, to beat him.", "quiet")
        near = _shortfall(dice) < CLOSE
        return stock.note("Close, but there is a better die." if near else "Drag the second die: you can do better.")
    best, gap = best_reply(dice.first, dice.second.faces), _shortfall(dice)
    most = f"{'The most you can win is' if best.proven else 'The best found wins'} {formats.chance(best.odds.lose)}"
    if gap < SOLVED:
        return stock.note(f"✓ Solved. {most}; the reason is below.", "gain")
    padlocks = ", with the second die's padlocks open" if SECOND.locked(scenario) else ""
    return stock.note(f"{most}{padlocks}: {formats.number(100 * gap, 3)} points more than now.")


@lru_cache(maxsize=len(RIGS))
def _curve_of(rig: Rig) -> tuple[Numbers, Numbers]:
    chances, peak = np.linspace(0, 1, 101), rig.reply.second.chances[rig.key - 1]
    curve = stock.series(
        f"faces {formats.listing(rig.others)} equal", 100 * chances, 100 * rig.curve(chances), "second"
    )
    return curve, stock.mark("the best", 100 * peak, 100 * solve(PASS, rig.reply).lose, "second")


def _curve(scenario: Scenario) -> Numbers:
    dice, ghost = scenario.dice(GAME), scenario.ghost_dice(GAME)
    if not (rig := Rig.of(dice)):
        raise InputError("This curve is for a first die that always shows one face.")
    curve, peak = _curve_of(rig)
    pinned = scenario.pinned and Rig.of(ghost) == rig
    before = (scenario.ghost_name, ghost) if pinned else ("a fair die", rig.dice)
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

    def loading(rig: Rig) -> str:
        return f"{formats.short(100 * rig.reply.second.chances[rig.key - 1], 3)}% on {rig.key}"

    rows: list[list[str | Numbers]] = [
        ["He wins beside a fair die", *(chance(rig.dice) for rig in RIGS.values())],
        ["After your best reply", *(chance(rig.reply) for rig in RIGS.values())],
        ["Your reply puts", *map(loading, RIGS.values())],
    ]
    best = max(RIGS.values(), key=lambda rig: solve(PASS, rig.reply).win)
    return stock.table(f"Of the six rigs, always {best.face} is his best", ["His die always shows", *RIGS], rows)


STAYS_REVEALED = Constraint((SECOND.weights,), _stays_revealed)
RIG = Action("rig", _rig)
GIVE_UP = Action("give-up", _give_up)
PROGRESS = Figure("puzzle", _progress, "note")
CURVE = stock.lines_figure("puzzle-curve", _curve)
SIX_RIGS = stock.table_figure("six-rigs", lambda _: _six_rigs())
