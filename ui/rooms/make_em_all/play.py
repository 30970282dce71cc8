"""The Play view: the felt, the chance from here, and many games closing in on the answer."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from engine import Collect, Dice
from engine.collecting import Floats
from engine.games import CRAPS_TOTALS
from engine.play import winning_games
from engine.solver import band

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...scenario import Scenario
from . import fields as f
from .actions import MARK
from .stage import Stage, on_stage

FUNNEL = 100, 100_000  # the games that its axis spans, unless more are played
MOST_NAMED = 4


def _story(stage: Stage, took: int) -> str:
    here, rolls, wanted = stage.here, len(stage.rolls), stage.wanted(stage.here)
    missing = formats.listing(wanted) if len(wanted) <= MOST_NAMED else f"{len(wanted)} totals"
    if here.won and took:
        return f"It took {took:,} game{'s' * (took > 1)} to win this one"
    if here.won:
        return f"Won at roll {rolls}: every total has come" if rolls else "Every total is marked, so the bet has won"
    if here.over:
        return f"Lost at roll {rolls}: the {stage.rolls[-1].total} came with {missing} still missing"
    if rolls:
        return f"{'No end after' if rolls == f.MAX_THROWN else 'After'} {formats.rolls(rolls)}: {missing} still to come"
    if here == stage.game.start:
        return "Roll the dice, or click a total to set its marker"
    return f"{missing} still to come: what now?"


def _box(stage: Stage, total: int) -> Numbers:
    """`marks` holds the roll at which each of its markers went down, with 0 for one set by hand."""
    game = stage.game
    if total in game.needs:
        place, needs = list(game.needs).index(total), game.needs[total]
        come = [needs - position.missing[place] for position in stage.path]
    else:
        needs = game.lives if total in game.stops else 0
        come = [needs and game.lives - position.lives for position in stage.path]
    marks = [bisect_left(come, count + 1) for count in range(come[-1])]
    chance, ghost = (float(dice.totals.get(total, 0)) for dice in (stage.dice, stage.ghost))
    text = (
        "never" if not chance else "<0.1%" if chance < 0.001 else f"{min(chance, 0.999):.1%}" if chance < 1 else "100%"
    )
    box = {"total": total, "stop": total in game.stops, "needs": needs, "marks": marks}
    return box | {"chance": chance, "ghost": ghost, "text": text}


def _felt(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    return {
        "title": _story(stage, scenario[f.TOOK]),
        "replay": stage.replay,
        "action": MARK.name,
        "rolls": [(*roll, roll.total) for roll in stage.rolls],
        "boxes": [_box(stage, total) for total in CRAPS_TOTALS],
        "result": "won" if stage.here.won else "lost" if stage.here.over else "",
    }


def _felt_rows(numbers: Numbers) -> Table:
    rows = [(it["total"], it["chance"], it["stop"], it["needs"], len(it["marks"])) for it in numbers["boxes"]]
    return ("Total", "Chance a roll", "Stops the bet", "Times needed", "Times come"), rows


def _odds(chance: float) -> str:
    return formats.one_in(chance) if 0 < chance <= 0.5 else formats.percent(chance)


def _from_here(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    states, visited, values, ghosts = stage.states, stage.visited, stage.values, stage.ghost_values

    def words(state: int) -> tuple[str, str]:
        if state >= states.size:
            return "won" if values[state] else "lost", ""
        differs = scenario.pinned or stage.dice != stage.ghost
        beside = formats.percent(values[state]) if formats.TINY <= values[state] <= 0.5 else ""
        return _odds(values[state]), f"{scenario.ghost_name}: {_odds(ghosts[state])}" if differs else beside

    each = {state: words(state) for state in set(visited)}
    return {"replay": stage.replay, "value": repr(float(values[visited[-1]])), "steps": [each[it] for it in visited]}


def _chances(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    visited, exits = stage.visited, [it for it in stage.exits(stage.visited[-1]) if it.chance]
    values = stage.values[visited]
    if stage.here.over:
        title = f"On the way, the chance reached {formats.chance(max(values[:-1], default=1))}"
    elif values[-1]:
        low, high = (end(it.value for it in exits) for end in (min, max))
        title = f"The next roll: from {formats.chance(min(low, values[-1]))} to {formats.chance(high)}"
    else:
        title = "No roll can win it from here"
    return {
        "title": title,
        "replay": stage.replay,
        "totals": [roll.total for roll in stage.rolls],
        "values": 100 * values,
        "ghost": 100 * stage.ghost_values[visited],
        "names": ["these dice", scenario.ghost_name],
        "next": [{"totals": it.totals, "chance": it.chance, "value": 100 * it.value} for it in exits],
    }


def _chances_rows(numbers: Numbers) -> Table:
    rows = zip(["", *numbers["totals"]], numbers["values"], numbers["ghost"], strict=True)
    header = ("Roll", "Total", *(f"Chance of winning (%), {name}" for name in numbers["names"]))
    return header, [(roll, *row) for roll, row in enumerate(rows)]


@lru_cache(maxsize=32)
def _running_wins(game: Collect, dice: Dice, games: int, seed: int) -> tuple[Floats, Floats]:
    counts = np.unique(np.geomspace(min(FUNNEL[0], games), games, 240).round())
    return counts, np.searchsorted(winning_games(game, dice, games, seed), counts, side="right").astype(float)


def _many(scenario: Scenario) -> Numbers:
    stage, played = on_stage(scenario), scenario[f.PLAYED]
    exact, ghost = stage.values[0], stage.ghost_values[0]
    games = np.geomspace(FUNNEL[0], max(FUNNEL[1], played), 40)
    low, high = (100 * np.clip(edge, 0, 1) for edge in band(exact, exact * (1 - exact), games))
    series = [stock.series("", games, high, "now", "band", low)]
    title, reach = f"Many games will close in on {formats.chance(exact)}", [low[0], high[0]]
    if played:
        counts, wins = _running_wins(stage.game, stage.dice, played, stage.seed)
        series.append(stock.series("", counts, 100 * wins / counts))
        reach += [*series[-1]["y"][counts >= FUNNEL[0]]]
        title = f"{wins[-1]:,.0f} of {played:,} games won: {formats.chance(wins[-1] / played)}"
    x = stock.axis("Games played", games[0], games[-1], log=True)
    y = stock.axis("Games won", 0 if min(reach) < 50 else None, None if max(reach) else 1, unit="%")
    return stock.lines(title, x, y, series) | {
        "played": played,
        "exact": stock.mark(f"exact: {formats.chance(exact)}", y=100 * exact),
        "ghost": stock.mark(scenario.ghost_name, y=100 * ghost) if stage.dice != stage.ghost else None,
    }


def _many_rows(numbers: Numbers) -> Table:
    named = zip(numbers["series"], ("funnel", "played"), strict=False)
    return stock.rows_of_lines(numbers | {"series": [series | {"name": name} for series, name in named]})


FELT = Figure("collect-felt", _felt, "make_em_all/felt.js", _felt_rows, answer=False)
FROM_HERE = Figure("collect-from-here", _from_here, "make_em_all/from_here.js")
CHANCES = Figure("collect-chances", _chances, "make_em_all/chances.js", _chances_rows)
MANY = Figure("collect-many", _many, "make_em_all/funnel.js", _many_rows)
FIGURES = (FELT, FROM_HERE, CHANCES, MANY)
