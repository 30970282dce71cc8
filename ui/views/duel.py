"""Red against blue."""

import math

from markupsafe import Markup

from engine import Duel
from engine.games.duel import pay_grid, throw, winnings
from engine.solver.solve import solve_fast
from engine.solver.variance import variance

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario
from .answer import arrow, fair_odds, headline, mean_length
from .charts import columns, round_up
from .markup import note, ratio, stat, stats, tag, tone

BARS = 20
MOST_WON = 2000


def answer(scenario: Scenario) -> Markup:
    odds, fair = solve_fast(Duel(), scenario.duel), fair_odds(Duel(), scenario.fair(f.DUEL))
    remark = ""
    if odds.never:
        remark = "These dice cannot tie, so the game never ends. " + (
            "It pays for ever, and no price is too high." if odds.value else "Blue is never higher, so it pays nothing."
        )
    change = odds.value - fair.value if abs(odds.value - fair.value) > 1e-12 * fair.value else 0
    moved = f"{arrow(change)} {formats.number(abs(change))}" if change else "no change"
    return headline(
        odds.value,
        "The fair price of a game",
        formats.number(odds.value),
        "the mean total won",
        stat("Chance of a tie", formats.chance(throw(scenario.duel).tie), "on each throw"),
        stat("Against fair dice", moved, f"fair dice: {formats.number(fair.value)}", tone(change)),
        remark=remark,
    )


def recursion(scenario: Scenario) -> Markup:
    one, odds, number = throw(scenario.duel), solve_fast(Duel(), scenario.duel), formats.number
    value = tag("i", "V")
    solved = (", so ", value, " = ", ratio(number(one.mean_pay), number(one.tie)), f" = {number(odds.value)}")
    spread = variance(Duel(), scenario.duel)
    nothing = odds.push if not odds.never else float(not odds.value)
    return tag(
        "div.rows",
        tag(
            "p.formula",
            value,
            f" = {number(one.mean_pay)} + {number(one.goes_on)} ",
            value,
            *(solved if one.tie else ()),
        ),
        note("The game is worth one throw's mean pay, plus the chance of no tie times the same game again.", "quiet"),
        stats(
            stat("Pays nothing", formats.chance(nothing), formats.one_in(nothing)),
            stat("Variance", number(spread), f"standard deviation {number(math.sqrt(spread))}"),
            stat("Mean length", mean_length(odds), "the tie included"),
        ),
    )


def grid(scenario: Scenario) -> Markup:
    dice = scenario.duel
    cells, width, likeliest = pay_grid(dice), len(dice.second.faces), dice.chances.max()
    rows = [tag("tr", tag("td"), *(tag("th.blue", face, scope="col") for face in dice.second.faces))]
    for at, red in enumerate(dice.first.faces):
        row = (
            tag(
                "td.tie" if pay is None else "td",
                ("tie" if width <= 8 else "=") if pay is None else pay,
                tag("small", formats.percent(chance, 3) if chance > 1e-4 or not chance else "<0.01%")
                if width <= 6
                else None,
                style=f"--shade:{chance / likeliest:.0%}",
            )
            for _, pay, chance in cells[at * width : (at + 1) * width]
        )
        rows.append(tag("tr", tag("th.red", red, scope="row"), *row))
    caption = tag(
        "figcaption",
        tag("b", "What a throw pays"),
        tag("span.legend", "red by row, blue by column; stronger is likelier"),
    )
    return tag("figure.chart", caption, tag("table.payoff.dense" if width > 8 else "table.payoff", tag("tbody", *rows)))


def distribution(scenario: Scenario) -> Markup:
    dice, fair_dice = scenario.duel, scenario.fair(f.DUEL)
    odds = solve_fast(Duel(), dice)
    if odds.never and odds.value:
        return note("With no tie to stop it, the total won grows without limit.", "absent")
    step = int(min(round_up(max(1, 4 * odds.value / BARS)), MOST_WON / BARS))
    (now, beyond), (fair, _) = (winnings(these, BARS * step - 1) for these in (dice, fair_dice))
    labels = [start * step if start % (1 if step == 1 else 4) == 0 else "" for start in range(BARS)]
    grouped = "total won" if step == 1 else f"total won, in groups of {step}"
    tail = f"{grouped}; {BARS * step} or more: {formats.chance(beyond)}"
    now, fair = (each.reshape(BARS, step).sum(axis=1) for each in (now, fair))
    return columns("Chance of each total won", labels, now.tolist(), fair.tolist(), tail)
