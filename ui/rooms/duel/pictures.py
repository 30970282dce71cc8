"""The duel's price, its mosaic, a game's purse, and the spread of what a game pays."""

import math
from itertools import accumulate

from engine import Dice, Duel, InputError, Odds
from engine.games import pay_grid, throw, winnings
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...figures.headline import change_stat, headline, length_stat, stat, stats
from ...formats import number
from ...scenario import Scenario
from ..mosaic import Playing, key, kind, mosaic, mosaic_figure, tiles
from .game import DUEL

GAME = DUEL.name
PLAYING = Playing(GAME, Duel())
BARS = 20
WIDTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]


def _odds(dice: Dice) -> Odds[float]:
    """Without the ticket, so that the value is the fair price."""
    return solve_fast(Duel(), dice)


def _headline(scenario: Scenario) -> Numbers:
    odds, ghost, remark = _odds(scenario.dice(GAME)), _odds(scenario.ghost_dice(GAME)), ""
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


def _tiles(dice: Dice) -> Numbers:
    pays = pay_grid(dice)
    top = max(filter(None, pays))
    kinds = [
        kind("tie", "a tie ends the game", "ink", 1),
        kind("", "red is higher: no pay", "red"),
        *(kind(f"+{pay}", f"blue is higher: pays {pay}", "blue", pay / top) for pay in range(1, top + 1)),
    ]
    return tiles(dice, kinds, [0 if pay is None else pay + 1 for pay in pays])


def _mosaic(scenario: Scenario) -> Numbers:
    dice, ghost = scenario.dice(GAME), scenario.ghost_dice(GAME)
    one = throw(dice)
    pay, tie, price = map(formats.short, (one.mean_pay, one.tie, _odds(dice).value))
    return mosaic(
        f"A throw pays {pay} on average, and {formats.chance(one.tie)} tie",
        _tiles(dice),
        ("red", "blue"),
        [
            key("mean pay", pay, "blue"),
            key("tie area", tie, "ink", sign="÷"),
            key("price", price, sign="=" if one.tie else "→"),
        ],
        _tiles(ghost) | key(scenario.ghost_name, formats.short(_odds(ghost).value)),
        PLAYING.numbers(scenario),
    )


def _purse(scenario: Scenario) -> Numbers:
    (turns, ending), dice = PLAYING.played(scenario), scenario.dice(GAME)
    purses = list(accumulate((int(turn.cash) for turn in turns), initial=0))
    price, ghost = _odds(dice).value, _odds(scenario.ghost_dice(GAME)).value
    story: list[Numbers] = [
        {"large": "Blue higher pays the difference", "small": "Red higher pays nothing. A tie ends it."}
    ]
    story += [
        {
            "large": f"Blue pays {turn.cash}" if turn.cash else "Red is higher: no pay",
            "small": f"The purse holds {purse:,}, with {formats.short(price)} to come on average",
            "colour": "blue" if turn.cash else "red",
        }
        for turn, purse in zip(turns, purses[1:], strict=True)
    ]
    if ending:
        story[-1] = {"large": f"A tie: you take {purses[-1]:,}", "small": f"In {formats.rolls(len(turns))}"}
    title = f"The purse grows until a tie, to {formats.short(price)} on average"
    return {
        "title": title if throw(dice).tie else "No tie ever stops the game",
        "alt": f"{story[-1]['large']}. {story[-1]['small']}",
        "purses": purses,
        "over": bool(ending),
        "price": {"value": price, "label": f"fair price {formats.short(price)}"},
        "ghost": {"value": ghost, "label": f"{scenario.ghost_name} {formats.short(ghost)}"},
        "game": PLAYING.numbers(scenario) | {"numerals": max(map(len, dice.faces or [])) > 8},
        "story": story,
    }


def _purse_table(drawn: Numbers) -> Table:
    throws = enumerate(zip(drawn["game"]["rolls"], drawn["purses"][1:], strict=True), 1)
    return ("Throw", "Red", "Blue", "Purse"), [(count, *roll[:2], purse) for count, (roll, purse) in throws]


def _distribution(scenario: Scenario) -> Numbers:
    dice = scenario.dice(GAME)
    price = _odds(dice).value
    if math.isinf(price):
        raise InputError("With no tie to stop it, the total won grows without limit.")
    width = next((width for width in WIDTHS if BARS * width >= 4 * price), WIDTHS[-1])
    (now, beyond), (ghost, _) = (winnings(it, BARS, width) for it in (dice, scenario.ghost_dice(GAME)))
    first = "nothing" if width == 1 else f"less than {width:,}"
    return stock.bars(
        f"{formats.chance(now[0])} of games pay {first}, and {formats.chance(beyond)} pay {BARS * width:,} or more",
        [f"{bar * width:,}" for bar in range(BARS)],
        100 * now,
        "Total won" if width == 1 else f"Total won, in groups of {width:,} from",
        stock.axis("Chance", 0, unit="%"),
        100 * ghost,
        ("these dice", scenario.ghost_name),
    )


def _recursion(scenario: Scenario) -> Numbers:
    one = throw(scenario.dice(GAME))
    price = number(_odds(scenario.dice(GAME)).value)
    solved = f",  so V = {number(one.mean_pay)} ÷ {number(one.tie)} = {price}" if one.tie else ""
    return stock.note(f"V = {number(one.mean_pay)} + {number(one.goes_on)} V{solved}", "formula")


def _spread(scenario: Scenario) -> Numbers:
    def cells(dice: Dice) -> tuple[str, str, str]:
        odds = _odds(dice)
        nothing = float(not odds.value) if odds.never else odds.push
        return formats.chance(nothing), number(odds.variance), number(math.sqrt(odds.variance))

    labels = "Pays nothing", "Variance", "Standard deviation"
    each = zip(labels, cells(scenario.dice(GAME)), cells(scenario.ghost_dice(GAME)), strict=True)
    return stats(*(stat(label, now, f"{scenario.ghost_name}: {ghost}") for label, now, ghost in each))


HEADLINE = Figure("duel", _headline, "headline")
MOSAIC = mosaic_figure("duel-mosaic", _mosaic, ("Red", "Blue"))
PURSE = Figure("duel-purse", _purse, "duel/purse.js", _purse_table)
DISTRIBUTION = stock.bars_figure("duel-distribution", _distribution)
RECURSION = Figure("duel-recursion", _recursion, "note")
SPREAD = Figure("duel-spread", _spread, "stats")
FIGURES = (HEADLINE, MOSAIC, PURSE, DISTRIBUTION, RECURSION, SPREAD)
