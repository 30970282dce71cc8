"""The answer at the top of a page, and the small figures beside it."""

import math
from functools import lru_cache
from typing import Any

from engine import Odds
from engine.solver import HARDLY_EVER, solve_fast

from .. import formats
from ..scenario import Scenario
from .figure import Numbers

_remembered = lru_cache(maxsize=256)(solve_fast)


def ghost_odds(scenario: Scenario, game: str) -> Odds[float]:
    """The odds under the pinned or the fair dice, which stay the same through a drag."""
    return _remembered(scenario.rule(game), scenario.ghost_dice(game))


def tone(value: float) -> str:
    """The class for a gain or a loss to the player."""
    return "gain" if value > 0 else "loss" if value < 0 else "even"


def stat(label: str, value: str, detail: str = "", tone: str = "plain", link: Numbers | None = None) -> Numbers:
    return {"label": label, "value": value, "detail": detail, "tone": tone, "link": link}


def stats(*each: Numbers, title: str = "") -> Numbers:
    return {"title": title, "stats": each}


def headline(value: float, label: str, large: str, beside: str, *each: Numbers, remark: str = "") -> Numbers:
    raw = repr(float(value)).replace("inf", "Infinity")
    return {"value": raw, "label": label, "large": large, "beside": beside, "stats": each, "remark": remark}


def chance_headline(chance: float, label: str, *each: Numbers, remark: str = "") -> Numbers:
    beside = formats.percent(chance) if 0 < chance < formats.TINY else formats.one_in(chance)
    return headline(chance, label, formats.chance(chance), beside, *each, remark=remark)


def edge_stat(value: float, against: str, link: Numbers | None = None) -> Numbers:
    """`value` is the player's mean gain; `against` says what it is a share of."""
    aside = ": you gain" if value > 0 else ""
    return stat("House edge", formats.edge(value), against, tone(value), link) | {"aside": aside}


def arrow(change: float) -> str:
    return "▲" if change > 0 else "▼"


def change_stat(scenario: Scenario, now: float, ghost: float, good: int = 1, chance: bool = True) -> Numbers:
    """How far a chance, or else an amount, is from the ghost's. `good` is −1 where less is better for the player."""
    label = f"Against {scenario.ghost_name}"
    detail = f"{scenario.ghost_name}: {formats.chance(ghost) if chance else formats.number(ghost)}"
    if math.isclose(now, ghost, rel_tol=1e-12):
        return stat(label, "no change", detail, "even")
    gap = f"{formats.number(100 * abs(now - ghost), 3)} points" if chance else formats.number(abs(now - ghost), 3)
    if chance and 0 < min(now, ghost) <= max(now, ghost) < formats.TINY:
        gap = f"{formats.number(max(now, ghost) / min(now, ghost), 3)}-fold"
    return stat(label, f"{arrow(now - ghost)} {gap}", detail, tone(good * (now - ghost)))


def mean_length(odds: Odds[float]) -> str:
    if odds.never:
        return "endless" if odds.never > 1 - HARDLY_EVER else "may never end"
    return formats.rolls(odds.mean_rolls)


def length_stat(scenario: Scenario, now: Odds[float], ghost: Odds[float]) -> Numbers:
    return stat("Mean length", mean_length(now), f"{scenario.ghost_name}: {mean_length(ghost)}")


def never_ends(odds: Odds[float]) -> str:
    if odds.never > 1 - HARDLY_EVER:
        return "This game never ends: these dice cannot roll anything that settles it."
    chance = formats.chance(float(odds.never))
    return f"This game may never end: the chance of that is {chance}." if odds.never else ""


def endless(odds: Odds[Any], chooses: bool) -> str:
    """As `never_ends`, for a game that may also pay for ever, or have choices."""
    who = "The best strategy" if chooses else "This game"
    if odds.value in (math.inf, -math.inf):
        return f"{who} can {'gain' if odds.value > 0 else 'lose'} for ever, so the mean has no bound."
    if odds.never and chooses:
        surely = odds.never > 1 - HARDLY_EVER
        return f"{who} stalls for ever{'' if surely else f', with chance {formats.chance(float(odds.never))}'}."
    return never_ends(odds)


def bet_headline(scenario: Scenario, game: str, label: str, against: str = "of the stake", remark: str = "") -> Numbers:
    """A game's win chance, with its edge, its length and its change from the ghost."""
    odds, ghost = solve_fast(scenario.rule(game), scenario.dice(game)), ghost_odds(scenario, game)
    remark = remark or ("These dice cannot roll what this bet needs to win." if not odds.win + odds.never else "")
    each = (
        edge_stat(odds.value, against),
        length_stat(scenario, odds, ghost),
        change_stat(scenario, odds.win, ghost.win),
    )
    return chance_headline(odds.win, label, *each, remark=f"{remark} {never_ends(odds)}".strip())
