"""The duel's price, its mosaic, and the spread of what a game pays."""

import math
from functools import lru_cache

from engine import Dice, InputError
from engine.games import pay_grid, throw, winnings

from ... import formats
from ...figures import Figure, Numbers, stock
from ...figures.headline import change_stat, headline, length_stat, stat, stats
from ...formats import number
from ...scenario import Scenario
from ..mosaic import key, kind, mosaic, mosaic_figure, tiles
from .game import GAME, PLAYING, free_odds

BARS = 20
WIDTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]

_winnings = lru_cache(maxsize=4)(winnings)


def _headline(scenario: Scenario) -> Numbers:
    odds, ghost, remark = free_odds(scenario.dice(GAME)), free_odds(scenario.ghost_dice(GAME)), ""
    if odds.never:
        remark = "These dice cannot tie, so the game never ends. " + (
            "It pays for ever, and no price is too high." if odds.value else "Blue is never higher, so it pays nothing."
        )
    return headline(
        odds.value,
        "The fair price of a game",
        number(odds.value),
        "the mean total won",
        stat("Chance of a tie", formats.chance(throw(scenario.dice(GAME)).tie), "on each throw"),
        length_stat(scenario, odds, ghost),
        change_stat(scenario, odds.value, ghost.value, chance=False),
        remark=remark,
    )


@lru_cache(maxsize=4)
def _kinds(top: int) -> list[Numbers]:
    """In the order of their pay, from the tie's −1. A cell is full at the top pay."""
    return [
        kind("tie", "ends the game", "ink", 1),
        kind("0", "red is higher: no pay", "red"),
        *(kind(f"+{pay}", f"blue is higher: pays {pay}", "blue", pay / top) for pay in range(1, top + 1)),
    ]


def _tiles(dice: Dice) -> Numbers:
    pays = pay_grid(dice)
    return tiles(dice, _kinds(int(pays.max())), pays + 1)


def _mosaic(scenario: Scenario) -> Numbers:
    dice, ghost = scenario.dice(GAME), scenario.ghost_dice(GAME)
    one = throw(dice)
    pay, tie, price = map(formats.short, (one.mean_pay, one.tie, free_odds(dice).value))
    return mosaic(
        f"Mean pay {pay} a throw; {formats.chance(one.tie)} are ties",
        _tiles(dice),
        {"red": "Red die", "blue": "Blue die"},
        [
            key("mean pay", pay, "blue"),
            key("tie area", tie, "ink", sign="÷"),
            key("price", price, sign="=" if one.tie else "→"),
        ],
        _tiles(ghost) | key(scenario.ghost_name, formats.short(free_odds(ghost).value)),
        PLAYING.numbers(scenario),
    )


def _distribution(scenario: Scenario) -> Numbers:
    dice = scenario.dice(GAME)
    price = free_odds(dice).value
    if math.isinf(price):
        raise InputError("With no tie to stop it, the total won grows without limit.")
    width = next((width for width in WIDTHS if BARS * width >= 4 * price), WIDTHS[-1])
    (now, beyond), (ghost, _) = (_winnings(it, BARS, width) for it in (dice, scenario.ghost_dice(GAME)))
    first = "nothing" if width == 1 else f"less than {width:,}"
    return stock.bars(
        f"{formats.chance(now[0])} of games pay {first}, and {formats.chance(beyond)} pay {BARS * width:,} or more",
        [f"{bar * width:,}" for bar in range(BARS)],
        100 * now,
        "Total won" if width == 1 else f"Total won: {width:,} totals to a bar, from the one named",
        stock.axis("Chance", 0, unit="%"),
        100 * ghost,
        ("these dice", scenario.ghost_name),
    )


def _recursion(scenario: Scenario) -> Numbers:
    one = throw(scenario.dice(GAME))
    price = number(free_odds(scenario.dice(GAME)).value)
    solved = f",  so V = {number(one.mean_pay)} ÷ {number(one.tie)} = {price}" if one.tie else ""
    goes_on = number(one.goes_on) if one.tie > 1e-3 or not one.tie else f"(1 − {number(one.tie)})"
    return stock.note(f"V = {number(one.mean_pay)} + {goes_on} V{solved}", "formula")


def _spread(scenario: Scenario) -> Numbers:
    def cells(dice: Dice) -> tuple[str, str, str]:
        odds = free_odds(dice)
        nothing = float(not odds.value) if odds.never else odds.push
        return formats.chance(nothing), number(odds.variance), number(math.sqrt(odds.variance))

    labels = "Pays nothing", "Variance", "Standard deviation"
    each = zip(labels, cells(scenario.dice(GAME)), cells(scenario.ghost_dice(GAME)), strict=True)
    return stats(*(stat(label, now, f"{scenario.ghost_name}: {ghost}") for label, now, ghost in each))


HEADLINE = Figure("duel", _headline, "headline")
MOSAIC = mosaic_figure("duel-mosaic", _mosaic)
DISTRIBUTION = stock.bars_figure("duel-distribution", _distribution)
RECURSION = Figure("duel-recursion", _recursion, "note")
SPREAD = Figure("duel-spread", _spread, "stats")
FIGURES = (HEADLINE, MOSAIC, DISTRIBUTION, RECURSION, SPREAD)
