"""The answer, and the figures under the stage: the two methods side by side, and what holds the bet back."""

from functools import lru_cache

from engine import Collect, Dice, integral
from engine.collecting import SHOWN
from engine.poissonisation import clocks
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, stock
from ...figures.headline import bet_headline, stat, stats
from ...scenario import Scenario
from . import fields as f
from .naming import times_of
from .stage import on_stage
from .timelines import missed, won_by_roll

MOMENTS = (10, 20, 50)


def _headline(scenario: Scenario) -> Numbers:
    name, stage, remark = scenario[f.COLLECT], on_stage(scenario), ""
    if absent := [total for total in stage.game.needs if total not in stage.dice.totals]:
        remark = f"These dice cannot roll {formats.listing(absent, 'or')}, so the bet cannot win."
    return bet_headline(scenario, name, f"{scenario.entry(name).title} wins", remark=remark)


def _methods(scenario: Scenario) -> Numbers:
    stage, cutoff = on_stage(scenario), scenario[f.CUTOFF]
    limit, area = solve_fast(stage.rule, stage.dice).win, integral(stage.game, stage.dice)
    line = won_by_roll(stage.game, stage.dice, cutoff, limit)
    won, undecided = line.at(cutoff)
    left = formats.number(undecided, 3)
    if undecided and len(line.won) <= cutoff:
        left = f"under {formats.number(1.1 * SHOWN * (limit or 1), 2)}"
    title = "The DP and the integral agree under every loading"
    if share := missed(won, limit):
        title = f"⚠ The cut-off matters: stopping at {formats.rolls(cutoff)} misses {share} of the win chance"
    return stats(
        stat(f"DP, cut off at {formats.rolls(cutoff)}", formats.number(won, 8), f"undecided: {left}"),
        stat("DP, its exact limit", formats.number(limit, 8), "no cut-off"),
        stat("Exponential integral", formats.number(area, 8), "no states, no rolls"),
        stat("Limit − integral", formats.number(limit - area, 2), "floating-point rounding only"),
        title=title,
    )


def _parting(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    line, rates = stage.states.after(stage.dice, max(MOMENTS))[0], clocks(stage.game, stage.dice)
    found = {"By roll n (DP)": lambda moment: line.at(moment)[0], "By time t (integral)": rates.won_by}
    rows: list[list[str | Numbers]] = [
        [name, *(stock.cell(formats.number(won, 6), value=won) for won in map(won_by, MOMENTS))]
        for name, won_by in found.items()
    ]
    header = ["Chance of having won", *(f"at {moment}" for moment in MOMENTS)]
    return stock.table("They part only over when the win comes", header, rows)


@lru_cache(maxsize=8)
def _left_missing(game: Collect, dice: Dice) -> list[float]:
    return [odds.lose + odds.never for odds in (solve_fast(part, dice) for part in game.parts().values())]


def _holding_back(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    now, ghost = (_left_missing(stage.game, dice) for dice in (stage.dice, stage.ghost))
    worst = [total for total, chance in zip(stage.game.needs, now, strict=True) if chance >= max(now) * (1 - 1e-12)]
    verb, each = ("holds", "it") if len(worst) == 1 else ("hold", "each")
    title = f"{formats.listing(worst)} {verb} the bet back most: {each} fails to come in time"
    return stock.bars(
        f"{title} in {formats.percent(max(now))} of games" if max(now) else "Every total comes in the end",
        [times_of(*need) for need in stage.game.needs.items()],
        [100 * chance for chance in now],
        "Total",
        stock.axis("Still missing at the end", 0, 100, unit="%"),
        [100 * chance for chance in ghost],
        ("these dice", scenario.ghost_name),
    )


HEADLINE = Figure("collect", _headline, "headline")
METHODS = Figure("collect-methods", _methods, "stats")
PARTING = stock.table_figure("collect-parting", _parting)
HOLDING_BACK = stock.bars_figure("collect-holding-back", _holding_back)
FIGURES = (HEADLINE, METHODS, PARTING, HOLDING_BACK)
