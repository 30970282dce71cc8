"""The answer at the top of a page, and the chart of totals under the sliders."""

from functools import lru_cache

from markupsafe import Markup

from engine import Dice
from engine.dice import CRAPS_TOTALS
from engine.rule import Rule
from engine.solver.odds import HARDLY_EVER, Odds
from engine.solver.solve import solve_fast

from .. import formats
from ..scenario.scenario import Scenario
from .charts import columns
from .markup import note, stat, stats, tag, tone

fair_odds = lru_cache(maxsize=256)(solve_fast)


def headline(value: float, label: str, large: str, beside: str, *figures: Markup, remark: str = "") -> Markup:
    raw = "Infinity" if value == float("inf") else repr(value)
    return tag(
        "section.answer",
        tag("div.label", label),
        tag(
            "div.main",
            tag("div.large", large, data_testid="headline", data_value=raw, data_long=len(large) > 9 or None),
            tag("div.beside", beside),
        ),
        stats(*figures),
        note(remark, "remark"),
    )


def chance_headline(chance: float, label: str, *figures: Markup, remark: str = "") -> Markup:
    beside = formats.percent(chance) if 0 < chance < formats.TINY else formats.one_in(chance)
    return headline(chance, label, formats.chance(chance), beside, *figures, remark=remark)


def edge_stat(value: float, against: str) -> Markup:
    label = "Player's edge" if value > 0 else "House edge"
    return stat(label, formats.edge(abs(value)).lstrip("+"), against, tone(value))


def arrow(change: float) -> str:
    return "▲" if change > 0 else "▼"


def change_stat(now: float, fair: float, good: int = 1) -> Markup:
    """How far a chance is from fair dice. `good` is −1 where less is better for the player."""
    detail = f"fair dice: {formats.chance(fair)}"
    if abs(now - fair) <= 1e-12 * fair:
        return stat("Against fair dice", "no change", detail, "even")
    points = f"{arrow(now - fair)} {formats.number(100 * abs(now - fair), 3)} points"
    return stat("Against fair dice", points, detail, tone(good * (now - fair)))


def length_stat(now: Odds[float], fair: Odds[float]) -> Markup:
    return stat("Mean length", mean_length(now), f"fair dice: {mean_length(fair)}")


def mean_length(odds: Odds[float]) -> str:
    if odds.never:
        return "endless" if odds.never > 1 - HARDLY_EVER else "may never end"
    return formats.rolls(odds.mean_rolls)


def never_ends(odds: Odds[float]) -> str:
    if odds.never > 1 - HARDLY_EVER:
        return "This game never ends: these dice cannot roll anything that settles it."
    return f"This game may never end: the chance of that is {formats.chance(odds.never)}." if odds.never else ""


def bet_headline(rule: Rule, dice: Dice, label: str, against: str, remark: str = "") -> Markup:
    odds, fair = solve_fast(rule, dice), fair_odds(rule, Scenario().fair("pass"))
    remark = remark or ("These dice cannot roll what this bet needs to win." if not odds.win + odds.never else "")
    figures = edge_stat(odds.value, against), length_stat(odds, fair), change_stat(odds.win, fair.win)
    return chance_headline(odds.win, label, *figures, remark=f"{remark} {never_ends(odds)}".strip())


def totals(scenario: Scenario) -> Markup:
    now, fair = (
        [float(dice.totals.get(total, 0)) for total in CRAPS_TOTALS] for dice in (scenario.craps, scenario.fair("pass"))
    )
    return columns("Chance of each total", CRAPS_TOTALS, now, fair, "")
