"""Make 'Em All: the DP beside the integral."""

import numpy as np
from markupsafe import Markup

from engine import Collect, Dice, integral
from engine.poissonisation import clocks, why_not
from engine.rule import Priced
from engine.solver.solve import solve_fast
from engine.solver.timeline import LAST_DIGIT, timeline

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, title
from .answer import bet_headline, fair_odds
from .charts import Axis, Series, bar, lines, percent_tick, round_up
from .markup import note, stat, stats, table, tag

NEGLIGIBLE = 1e-20
MATTERS = 1e-3  # the share of the win chance that a cut-off may miss without a warning
LONGEST_CURVE = 1000


def chosen(scenario: Scenario) -> tuple[Priced, Collect, Dice]:
    rule = scenario.bet(scenario[f.COLLECT])
    assert isinstance(rule.game, Collect)
    return rule, rule.game, scenario.craps


def answer(scenario: Scenario) -> Markup:
    rule, game, dice = chosen(scenario)
    remark = ""
    if absent := [total for total in game.needs if total not in dice.totals]:
        remark = f"These dice cannot roll {formats.listing(absent, 'or')}, so the bet cannot win."
    against = f"of the stake, at {formats.pay(rule.endings['win'].cash)}"
    return bet_headline(rule, dice, f"{title(scenario[f.COLLECT])} wins", against, remark)


def methods(scenario: Scenario) -> Markup:
    rule, _, dice = chosen(scenario)
    cutoff, limit = scenario[f.CUTOFF], solve_fast(rule, dice).win
    unseen = min(NEGLIGIBLE, LAST_DIGIT * limit or 1)
    won, undecided = timeline(rule, dice, cutoff, lambda _, left: left < unseen).at(cutoff)
    left = "under 10⁻²⁰" if 0 < undecided < NEGLIGIBLE else formats.number(undecided, 3)
    figures = [
        stat(f"DP, cut off at {formats.rolls(cutoff)}", formats.number(won, 8), f"still undecided: {left}"),
        stat("DP, its exact limit", formats.number(limit, 8), "no cut-off"),
    ]
    remark = why_not(rule)
    if remark:
        figures += [stat("Exponential integral", "does not apply"), stat("Limit − integral", "—")]
    else:
        area = integral(rule, dice)
        figures += [
            stat("Exponential integral", formats.number(area, 8), "no states, no rolls"),
            stat("Limit − integral", formats.number(limit - area, 2), "floating-point rounding only"),
        ]
        remark = "The integral is exact under every loading: a Poisson clock changes when totals come, not their order."
    if limit - won > MATTERS * limit:
        missed = formats.percent(1 - won / limit, 3)
        warning = f"⚠ The cut-off matters: stopping at {formats.rolls(cutoff)} misses {missed} of the win chance."
        return tag("div.methods", stats(*figures), note(warning, "remark.warning"))
    return tag("div.methods", stats(*figures), note(remark, "remark.quiet"))


def _horizon(game: Collect, dice: Dice) -> float:
    """Long enough for nearly all of the wins."""
    stop = float(sum(dice.totals.get(total, 0) for total in game.stops)) / game.lives
    rates = [float(dice.totals[total]) / times + stop for total, times in game.needs.items() if total in dice.totals]
    return round_up(max(10, (1.8 * len(game.targets) ** 0.5 + 4) / max(min(rates, default=1), stop * 1.1)))


def _top(now: float, fair: float) -> float:
    """Room for fair dice too, unless that would flatten these."""
    return round_up(now if 0 < now < fair / 10 else max(now, fair))


def integrand(scenario: Scenario) -> Markup:
    rule, game, dice = chosen(scenario)
    if reason := why_not(rule):
        return note(reason, "absent")
    rates = clocks(rule, dice)
    if not rates.stop:
        return note(
            "No stop can come, so there is nothing to integrate: the bet wins if every total can be rolled.", "absent"
        )
    fair_rates = clocks(rule, scenario.fair("pass"))
    times = np.linspace(0, max(_horizon(game, dice), round_up(5 / rates.stop)), 121)
    # On a long axis the whole fair curve could fall between two points, so it has its own.
    fair_times = np.linspace(0, min(times[-1], 25 / fair_rates.stop), 121)
    now, fair = rates.integrand(times), fair_rates.integrand(fair_times)
    return lines(
        "The integrand",
        Axis("time t of the first stop, in rolls on average", times[-1]),
        Axis("chance per unit of time", _top(now.max(), fair.max())),
        [
            Series("fair dice", "fair", fair_times, fair),
            Series("", "now", times, now),
            Series("area = win chance", "now.area", times, now),
        ],
    )


def when(scenario: Scenario) -> Markup:
    rule, game, dice = chosen(scenario)
    horizon, fair_dice = int(min(_horizon(game, dice), LONGEST_CURVE)), scenario.fair("pass")
    rolls = np.arange(0, horizon + 1, max(1, horizon // 100))

    def by_roll(these: Dice) -> np.ndarray:
        won = timeline(rule, these, horizon, lambda won, left: left < 1e-4 * won).won
        return won[np.minimum(rolls, len(won) - 1)]

    now, fair = by_roll(dice), by_roll(fair_dice)
    series = [Series("fair dice", "fair", rolls, fair), Series("by roll n (DP)", "now.steps", rolls, now)]
    if not why_not(rule):
        times = np.linspace(0, 1, 41) ** 1.5 * horizon
        series.append(Series("by time t (integral)", "other", times, clocks(rule, dice).won_by(times, 0.5, 6)))
    top = _top(max(each.y.max() for each in series[1:]), fair.max())
    return lines(
        "When the win comes",
        Axis("rolls n, or time t", horizon),
        Axis("chance of having won", top, percent_tick),
        series,
    )


def parting(scenario: Scenario) -> Markup:
    """The two curves of `when`, as numbers."""
    rule, _, dice = chosen(scenario)
    if why_not(rule):
        return Markup()
    moments = (10, 20, 50)
    by_roll, by_time = timeline(rule, dice, max(moments)), clocks(rule, dice).won_by(np.array(moments, dtype=float))
    rows = [
        ("By roll n (DP)", *(formats.number(by_roll.at(rolls)[0], 6) for rolls in moments)),
        ("By time t (integral)", *(formats.number(won, 6) for won in by_time)),
    ]
    return table(["Chance of having won", *(f"at {moment}" for moment in moments)], rows, "steady")


def holding_back(scenario: Scenario) -> Markup:
    _, game, dice = chosen(scenario)
    missing = {total: solve_fast(part, dice) for total, part in game.parts().items()}
    worst = max(odds.lose + odds.never for odds in missing.values())
    rows = []
    for total, part in game.parts().items():
        now, fair = missing[total].lose + missing[total].never, fair_odds(part, scenario.fair("pass")).lose
        name = f"{total}" + (f" × {game.needs[total]}" if game.needs[total] > 1 else "")
        hardest = "most" if now and now >= worst * (1 - 1e-12) else ""
        rows.append(
            (name, formats.chance(float(dice.totals.get(total, 0))), formats.chance(now), bar(now, fair, 1), hardest)
        )
    return table(
        ("Total", "Chance a roll", "Still missing at the end", "Grey mark: fair dice", "Holds it back"), rows, "steady"
    )
