"""One bet in detail, and the shooter's hand."""

import math
import re
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from engine import Dice
from engine.games import figures
from engine.games.catalogue import settled_terms
from engine.games.craps import Hand
from engine.rule import Rule
from engine.solver.chain import build_chain
from engine.solver.odds import Odds
from engine.solver.solve import solve_fast
from engine.solver.timeline import Timeline, timeline
from engine.solver.variance import variance

from .. import formats
from ..scenario.scenario import Scenario, title
from .answer import bet_headline, mean_length
from .charts import Axis, Series, lines, percent_tick, round_up
from .felt import selected
from .markup import stat, stats, table, tag, tone

RECORD_HAND = 154  # the record hand that Ethier and Hoppe analysed (arXiv 0906.1545)
EFFORT = 20_000_000  # moves × rolls that one frame may spend on a duration


def answer(scenario: Scenario) -> Markup:
    name = selected(scenario)
    return bet_headline(scenario.bet(name), scenario.craps, f"{title(name)} wins", "of the stake first handed over")


def _lasting(rule: Rule, dice: Dice, odds: Odds[float], least: float) -> Timeline:
    rolls = min(2000, max(64, EFFORT // build_chain(rule, dice).next_state.size))
    return timeline(rule, dice, rolls, lambda _, left: left - odds.never < least)


def _until(lasting: Timeline, left: float, odds: Odds[float]) -> str:
    rolls = lasting.rolls_until(left)
    if rolls is None:
        return "never" if odds.never >= left else f"over {formats.rolls(len(lasting.won) - 1)}"
    return formats.rolls(rolls)


def _fair_pay(scenario: Scenario, name: str, odds: Odds[float]) -> Markup:
    factor = figures.fair_factor(name, scenario.terms(name), scenario.craps, odds)
    pays = settled_terms(name, scenario.terms(name))["pays"]
    if factor is None:
        return stat("Fair pay", "none", "no pay makes this bet even")
    if isinstance(pays, dict):
        return stat("Fair pay", f"× {formats.number(factor)}", "every pay in the table")
    return stat("Fair pay", f"{formats.short(factor * pays, 5)} to 1", f"it pays {formats.pay(pays)}")


def _names(names: list[Hashable]) -> str:
    """ "point 4 made" and "point 10 made" become "point 4 or 10 made"."""
    numbers: dict[str, list[int]] = {}
    for name in map(str, names):
        numbers.setdefault(re.sub(r"\d+", "{}", name), []).extend(map(int, re.findall(r"\d+", name)))
    return "; ".join(shape.format(formats.listing(sorted(found), "or")) for shape, found in numbers.items())


def detail(scenario: Scenario) -> Markup:
    name, dice = selected(scenario), scenario.craps
    rule = scenario.bet(name)
    odds = solve_fast(rule, dice)
    lasting, wager = _lasting(rule, dice, odds, 0.05), figures.mean_wager(rule, odds)
    chances = {"Win": odds.win, "Loss": odds.lose, "Push": odds.push, "Never settles": odds.never}
    edges = [
        ("Edge per bet", odds.value, "to the player, per bet made"),
        ("Edge per decision", figures.value_per_decision(odds), "pushes left out"),
        ("Edge per roll", figures.value_per_roll(odds), "per bet ÷ mean length"),
        ("Edge per unit wagered", odds.value / wager, f"mean wager {formats.short(wager)}, odds included"),
    ]
    tiers = [
        (_names(tier.names), formats.signed(float(tier.cash)), formats.chance(tier.chance), formats.percent(tier.share))
        for tier in figures.tiers(rule, dice, odds)
    ]
    return tag(
        "div.rows",
        stats(*(stat(label, formats.chance(chance), formats.one_in(chance)) for label, chance in chances.items())),
        stats(*(stat(label, formats.edge(value, 3), about, tone(value)) for label, value, about in edges)),
        stats(
            stat("Standard deviation", formats.number(math.sqrt(variance(rule, dice))), "stakes, in one bet"),
            _fair_pay(scenario, name, odds),
            stat("Mean length", mean_length(odds), "until it settles"),
            stat("Half settle within", _until(lasting, 0.5, odds), f"19 in 20: {_until(lasting, 0.05, odds)}"),
        ),
        table(("Ending", "Net gain per unit", "Chance", "Share of the return"), tiers, "steady.tiers"),
    )


@lru_cache(maxsize=4)
def _hand(dice: Dice) -> tuple[Odds[float], Timeline]:
    odds = solve_fast(Hand(), dice)
    lasting = timeline(Hand(), dice, RECORD_HAND)
    return odds, lasting if lasting.undecided[-1] < 0.01 else _lasting(
        Hand(), dice, odds, min(0.01, lasting.undecided[-1] - odds.never)
    )


def hand(scenario: Scenario) -> Markup:
    (odds, lasting), (fair, fair_lasting) = _hand(scenario.craps), _hand(scenario.fair("pass"))
    record = lasting.at(RECORD_HAND - 1)[1]
    horizon = int(round_up(min(1000, max(30, 3 * odds.mean_rolls))))
    rolls = np.arange(0, horizon + 1, max(1, horizon // 100))
    series = [
        Series(name, kind, rolls, line.undecided[np.minimum(rolls, len(line.undecided) - 1)])
        for name, kind, line in (("fair dice", "fair.steps", fair_lasting), ("these dice", "now.steps", lasting))
    ]
    return tag(
        "div.rows",
        stats(
            stat("Mean hand", mean_length(odds), f"fair dice: {mean_length(fair)}"),
            stat("Median hand", _until(lasting, 0.5, odds), f"99 in 100: {_until(lasting, 0.01, odds)}"),
            stat(
                f"{RECORD_HAND} rolls or more",
                formats.chance(record),
                f"fair dice: {formats.chance(fair_lasting.at(RECORD_HAND - 1)[1])}",
            ),
        ),
        lines(
            "How long a hand lasts",
            Axis("rolls n", horizon),
            Axis("chance of more than n rolls", 1, percent_tick),
            series,
        ),
    )
