"""One game of the duel: its purse after each throw, beside the mean purse of all games."""

import math
from functools import lru_cache
from itertools import accumulate, zip_longest

from engine import Roll
from engine.games import throw

from ... import formats
from ...figures import Figure, Numbers, Table
from ...scenario import Scenario
from ..mosaic import MOST_ROLLS
from .game import GAME, PLAYING, free_odds

FEWEST_THROWS = 8
LENGTHS_SHOWN = 3  # times the mean length, by when the mean purse has 95% of the price


@lru_cache(maxsize=4)
def _game(rolls: tuple[Roll, ...]) -> tuple[list[int], list[Numbers]]:
    """The purse, and what to say, before the first throw and after each."""
    turns, ending = PLAYING.replayed(rolls)
    purses = list(accumulate((int(turn.cash) for turn in turns), initial=0))
    story: list[Numbers] = [{"large": "The purse is empty"}]
    story += [
        {"large": f"Blue pays {turn.cash}", "colour": "blue"}
        if turn.cash
        else {"large": "Red is higher: no pay", "colour": "red"}
        for turn in turns
    ]
    if ending:
        story[-1] = {"large": f"A tie: you take {purses[-1]:,}", "small": f"In {formats.rolls(len(turns))}"}
    return purses, story


def _purse(scenario: Scenario) -> Numbers:
    dice, (purses, story) = scenario.dice(GAME), _game(scenario[PLAYING.rolls])
    one, price, ghost = throw(dice), free_odds(dice).value, free_odds(scenario.ghost_dice(GAME)).value
    throws = min(MOST_ROLLS, max(FEWEST_THROWS, math.ceil(LENGTHS_SHOWN / one.tie - 1e-9) if one.tie else 0))
    title = f"On average the purse grows to {formats.short(price)}"
    title = title if one.tie else "No tie ever stops the game"
    return {
        "title": title,
        "alt": f"{title}. {story[-1]['large']}. The purse holds {purses[-1]:,}.",
        "purses": purses,
        "throws": throws,
        "mean": one.mean_purse(max(throws, len(purses) - 1)),
        "over": bool(PLAYING.played(scenario).ending),
        "price": {"value": price, "name": "fair price", "text": formats.short(price)},
        "ghost": {"value": ghost, "name": scenario.ghost_name, "text": formats.short(ghost)},
        "game": PLAYING.numbers(scenario) | {"numerals": max(len(die.faces) for die in dice) > 8},
        "story": story,
        "toCome": f"From here, {formats.short(price)} more on average" if one.tie else "It will never end",
    }


def _table(drawn: Numbers) -> Table:
    throws = enumerate(zip_longest(drawn["mean"][1:].tolist(), drawn["game"]["rolls"], drawn["purses"][1:]), 1)
    rows = [(count, mean, *(roll or [None, None])[:2], purse) for count, (mean, roll, purse) in throws]
    return ("Throw", "Mean purse of all games", "Red", "Blue", "Purse"), rows


def _status(scenario: Scenario) -> Numbers:
    return PLAYING.status(scenario, _game(scenario[PLAYING.rolls])[1][-1])


PURSE = Figure("duel-purse", _purse, "duel/purse.js", _table)
STATUS = Figure("duel-status", _status, "mosaic/status.js", answer=False)
