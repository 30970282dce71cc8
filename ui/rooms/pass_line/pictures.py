"""The pass line's answer and its mosaic."""

from functools import lru_cache

from engine import Dice, Odds, bet
from engine.games import ComeOut, come_out, settles
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, stock
from ...figures.headline import chance_headline, change_stat, stat, tone
from ...scenario import Scenario
from ..mosaic import Playing, key, kind, mosaic, mosaic_figure, tiles

GAME = "pass"
PASS = bet(GAME)
PLAYING = Playing(GAME, PASS)

_odds = lru_cache(maxsize=4)(solve_fast)


def pass_odds(scenario: Scenario) -> Odds[float]:
    return _odds(PASS, scenario.dice(GAME))


def ghost_pass_odds(scenario: Scenario) -> Odds[float]:
    return _odds(PASS, scenario.ghost_dice(GAME))


def _headline(scenario: Scenario) -> Numbers:
    odds = pass_odds(scenario)
    against = "of his stake: ▲ he gains" if odds.value > 0 else "of his stake, at 1 to 1"
    return chance_headline(
        odds.win,
        "The shooter wins",
        stat("You win", formats.chance(odds.lose), "you are the house"),
        stat("House edge", formats.edge(odds.value), against, tone(odds.value), stock.link_to("table", bet=GAME)),
        change_stat(scenario, odds.win, ghost_pass_odds(scenario).win),
    )


def _says(total: int, roll: ComeOut) -> str:
    if settles(total):
        return "he wins at once" if settles(total) > 0 else "craps: you win at once"
    return f"a point: he makes it {formats.chance(roll.wins)}"


@lru_cache(maxsize=4)
def _tiles(dice: Dice) -> Numbers:
    rolls = come_out(dice)
    kinds = [kind(str(total), _says(total, roll), "gain", roll.wins, "loss") for total, roll in rolls.items()]
    places = {total: place for place, total in enumerate(rolls)}
    # Spots that would make a total outside craps are allowed on a face that never shows.
    return tiles(dice, kinds, [places.get(total, 0) for total in dice.cell_totals])


def _mosaic(scenario: Scenario) -> Numbers:
    odds, ghost = pass_odds(scenario), ghost_pass_odds(scenario)
    win, lose = formats.chance(odds.win), formats.chance(odds.lose)
    return mosaic(
        f"The first roll: his wins fill {win}",
        _tiles(scenario.dice(GAME)),
        {"first": "First die: his", "second": "Second die: yours"},
        [key("he wins", win, "gain"), key("you win", lose, "loss", filled=False)],
        _tiles(scenario.ghost_dice(GAME)) | key(scenario.ghost_name, formats.chance(ghost.win)),
        PLAYING.numbers(scenario) | {"firstRolls": True},
    )


HEADLINE = Figure("pass", _headline, "headline")
MOSAIC = mosaic_figure("pass-mosaic", _mosaic)
