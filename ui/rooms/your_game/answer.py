"""The first things to know of a script: whether it runs, its headline, and its endings."""

import math
from functools import lru_cache

from engine.script import ScriptError, Way, endings
from engine.solver import build_chain, solve_fast

from ... import formats
from ...figures import Figure, Numbers, Table, headline
from ...scenario import Scenario
from ..common import link_to_par_sheet
from .entry import GAME, LAST_GOOD, NAME
from .shown import Shown, money, of_script

MAX_ROWS = 12
STALE = " The answers shown are for the last text that ran."

_ghost_endings = lru_cache(maxsize=8)(endings)


def _check(scenario: Scenario) -> Numbers:
    """The editor shows a refusal in place if its text is still this `source`."""
    try:
        states = len(build_chain(scenario.rule(NAME), scenario.dice(NAME)).states)
    except ScriptError as error:
        text = f"{error}{STALE if scenario[LAST_GOOD] else ''}"
        return {"source": scenario[GAME], "at": error.at, "text": text, "words": f"{error.problem} {error.hint}"}
    return {"source": scenario[GAME], "text": f"It runs: {states:,} state{'s' * (states != 1)}."}


def _headline(script: Shown) -> Numbers:
    game, scenario = script.game, script.scenario
    odds, ghost = solve_fast(game, script.dice), headline.ghost_odds(scenario, NAME)
    remark = headline.endless(odds, game.chooses)
    if game.staked:
        first = headline.edge_stat(odds.value, "of a stake of 1", link_to_par_sheet(NAME))
    elif not game.about_gain:
        first = headline.stat("Mean gain", formats.signed(odds.value), "a game", headline.tone(odds.value))
    elif odds.win or ghost.win:
        first = headline.stat("Chance of a win", formats.chance(odds.win), formats.one_in(odds.win))
    else:
        first = headline.stat("Standard deviation", formats.number(math.sqrt(odds.variance)), "of the gain")
    now, then = (odds.value, ghost.value) if game.about_gain else (odds.win, ghost.win)
    compared = (
        headline.length_stat(scenario, odds, ghost),
        headline.change_stat(scenario, now, then, chance=not game.about_gain),
    )
    if not game.about_gain:
        return headline.chance_headline(odds.win, "Chance of a win", first, *compared, remark=remark)
    label = "Mean gain, with the best play" if game.chooses else "Mean gain"
    return headline.headline(odds.value, label, formats.signed(odds.value), "a game", first, *compared, remark=remark)


def _row(way: Way, ghost: float) -> Numbers:
    cash = " to ".join(map(money, dict.fromkeys(way.cash or ())))
    kind = "" if way.name == way.result else way.result
    detail = " ".join(filter(None, [kind, cash if way.result != "push" else ""]))
    return {"name": way.name, "result": way.result, "detail": detail, "chance": way.chance, "ghost": ghost}


def _endings(script: Shown) -> Numbers:
    now, ghost = endings(script.game, script.dice), _ghost_endings(script.game, script.ghost)
    kept = set(sorted(now, key=lambda key: -now[key].chance)[: MAX_ROWS - 1]) if len(now) > MAX_ROWS else now.keys()
    rows = [_row(way, ghost[key].chance if key in ghost else 0) for key, way in now.items() if key in kept]
    if len(kept) < len(now):
        rest = [sum(way.chance for key, way in ways.items() if key not in kept) for ways in (now, ghost)]
        rows.append(_row(Way(f"{len(now) - len(kept):,} others", "push", rest[0], None), rest[1]) | {"detail": ""})
    never = solve_fast(script.game, script.dice).never if sum(row["chance"] for row in rows) < 1 - 1e-12 else 0
    if never:
        endless = Way("never ends", "push", never, None)
        rows.append(_row(endless, headline.ghost_odds(script.scenario, NAME).never) | {"detail": ""})
    for row in rows:
        row["text"] = formats.chance(row["chance"])
    most = max(rows, key=lambda row: row["chance"])
    shared = sum(row["name"] == most["name"] for row in rows) > 1
    title = f"Likeliest: {most['name']}{' ' + most['detail'] if shared else ''}, at {most['text']}"
    alt = "; ".join(f"{row['name']} {row['detail']}: {row['text']}" for row in rows)
    return {"title": title, "alt": alt, "rows": rows, "ghostName": script.scenario.ghost_name}


def _endings_table(numbers: Numbers) -> Table:
    rows = [(row["name"], row["detail"], row["chance"], row["ghost"]) for row in numbers["rows"]]
    return ("Ending", "Result", "Chance", f"Chance, {numbers['ghostName']}"), rows


CHECK = Figure("script-check", _check, "your_game/check.js", answer=False)
HEADLINE = Figure("script", of_script(_headline), "headline")
ENDINGS = Figure("script-endings", of_script(_endings), "your_game/endings.js", _endings_table)
FIGURES = (CHECK, HEADLINE, ENDINGS)
