"""The rest of a par sheet: edges, spread and length; the house's result; and the dice that would hurt it most."""

from fractions import Fraction
from functools import lru_cache

from engine import Dice, InputError, Rule
from engine.analysis import BETS, CONFIDENCE, ParSheet, fair_scale, par_sheet
from engine.explore import Best, best_within
from engine.solver import build_chain, timeline

from ... import formats
from ...figures import Numbers, stock
from ...scenario import Scenario, text
from . import words
from .fields import TOLERANCE
from .pays import pricing
from .tiers import columns, sheets

EFFORT = 20_000_000  # moves × rolls that may be spent on the length of a game

Column = dict[str, Numbers]


def _edges(sheet: ParSheet) -> Column:
    edges, percent = sheet.edges, words.in_percent(sheet)
    if percent:
        column = {
            "House edge per bet made": words.edge(edges.made),
            "House edge per bet resolved": words.edge(edges.resolved),
            "House edge per roll": words.edge(edges.per_roll),
        }
    else:
        column = {
            "House gain per game": words.edge(edges.made, percent),
            "House gain per roll": words.edge(edges.per_roll, percent),
        }
    return column | ({"House edge on money wagered": words.edge(edges.wagered)} if sheet.wagered else {})


def _key_figures(sheet: ParSheet) -> Column:
    hit_rate = "Hit rate, of all rolls" if sheet.pays_on_the_way else "Hit rate"
    deviation = words.cell(sheet.deviation, lambda it: formats.number(it, 6 if it >= 10 else 5))
    return {hit_rate: words.cell(sheet.hit_rate, formats.chance), **_edges(sheet), "Standard deviation": deviation}


def _column(sheet: ParSheet) -> Column:
    odds = sheet.odds
    ends = {} if sheet.pays_on_the_way else {"Loss": odds.lose, "Push": odds.push}
    hit_rate, *rest = _key_figures(sheet).items()
    return {
        **dict([hit_rate]),
        **{label: words.cell(chance, formats.chance) for label, chance in (ends | {"Never ends": odds.never}).items()},
        **dict(rest),
        **({"Mean money wagered": words.cell(sheet.wagered, formats.short)} if sheet.wagered else {}),
        "Mean rolls": words.cell(odds.mean_rolls, formats.number),
    }


def _side_by_side(scenario: Scenario, title: str, now: Column, ghost: Column) -> Numbers:
    rows: list[words.Row] = [
        [label, *(it.get(label) or words.cell(None, str) for it in (now, ghost))] for label in ghost | now
    ]
    return stock.table(title, ["Figure", *columns(scenario)], rows)


def measures(scenario: Scenario, game: str) -> Numbers:
    return _side_by_side(scenario, "Hit rate, edge and spread", *map(_column, sheets(scenario, game)))


def _lengths(sheet: ParSheet) -> Column:
    never, rolls = sheet.odds.never, min(2000, max(64, EFFORT // max(1, build_chain(sheet.rule, sheet.dice).size)))
    lasting = timeline(sheet.rule, sheet.dice, rolls, lambda _, left: left - never < 0.05)
    return {
        label: words.cell(lasting.rolls_until(left), formats.short, "never" if never >= left else f"over {rolls:,}")
        for label, left in (("Rolls until half have ended", 0.5), ("Rolls until 19 in 20 have", 0.05))
    }


def _fair_pay(scenario: Scenario, game: str, sheet: ParSheet) -> Column:
    """Where each trial pay needs a solve of its own, it is left to the tuning, with a target of 0."""
    if sheet.pays_on_the_way or build_chain(sheet.rule, sheet.dice).has_choices:
        return {}
    priced = pricing(scenario, game, sheet.dice, exact=False)
    scale = fair_scale(priced)
    if len(priced.pays) != 1 or not words.in_percent(sheet):
        return {"Fair with every pay times": words.cell(scale, formats.short, "none")}
    [pay] = priced.pays.values()
    return {"Fair pay, to 1": words.cell(scale and scale * pay, lambda it: formats.short(it, 6), "none")}


@lru_cache(maxsize=8)
def _further(terms: Scenario, game: str, sheet: ParSheet) -> Column:
    return _fair_pay(terms, game, sheet) | _lengths(sheet)


def further(scenario: Scenario, game: str) -> Numbers:
    """What takes more work than the odds do."""
    undiced = scenario.changed(scenario.dice_changes("fair"))
    now, ghost = (_further(undiced, game, sheet) for sheet in sheets(scenario, game))
    return _side_by_side(scenario, "Fair pay and length" if len(now) > 2 else "Length", now, ghost)


@lru_cache(maxsize=8)
def _results(sheet: ParSheet) -> list[list[Numbers]]:
    return [[words.cell(it, words.money) for it in sheet.house_result(bets) or [None] * 3] for bets in BETS]


def house_results(scenario: Scenario, game: str) -> Numbers:
    pair = sheets(scenario, game)
    unit = "bets" if words.in_percent(pair[0]) else "games"
    header = [f"{what}, {dice.lower()}" for dice in columns(scenario) for what in ("Mean", "Low", "High")]
    rows = [
        [words.cell(bets, lambda it: f"{it:,}"), *now, *ghost]
        for bets, now, ghost in zip(BETS, *map(_results, pair), strict=True)
    ]
    method = "" if all(sheet.distribution for sheet in pair) else ", by the normal curve"
    title = f"The house's result, in units: {CONFIDENCE:.0%} of the time it lies from low to high{method}"
    return stock.table(title, [unit.capitalize(), *header], rows)


@lru_cache(maxsize=16)
def _worst(rule: Rule, usual: Dice, tolerance: Fraction) -> tuple[Best, ParSheet]:
    best = best_within(rule, usual, tolerance)
    return best, par_sheet(rule, best.dice)


def worst(scenario: Scenario, game: str) -> Numbers:
    """It does not depend on the dice in force, so a drag costs it nothing."""
    if not (points := scenario[TOLERANCE]):
        raise InputError("Give a tolerance to see the loading that hurts the house most.")
    best, sheet = _worst(scenario.rule(game), scenario.usual_dice(game), points / 100)
    dice = list(zip(scenario.dice_set(game).each, best.dice, scenario.usual_dice(game), strict=True))
    within = f"{text.decimal(points)} point{'' if points == 1 else 's'}"
    title = f"Worst for the house with each face within {within} of fair ({'proven' if best.proven else 'best found'})"
    return stock.table(title, ["Figure", "Worst dice"], _key_figures(sheet).items()) | {
        "dice": [
            {
                "label": field.label,
                "colour": field.colour,
                "faces": die.faces,
                "chances": [words.cell(chance, lambda it: f"{100 * it:.2f}") for chance in die.chances.tolist()],
                "arrows": [_arrow(gap) for gap in (die.chances - usual.chances).tolist()],
            }
            for field, die, usual in dice
        ],
        "link": stock.link_to("table", **scenario.loading(game, best.dice, unlock=True)),
    }


def _arrow(gap: float) -> str:
    return "▲" if gap > 1e-9 else "▼" if gap < -1e-9 else ""
