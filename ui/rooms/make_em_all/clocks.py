"""The clocks view: the current game on exponential clocks, the integrand, and the sum that joins it to the DP."""

import math
from functools import lru_cache, partial

import numpy as np

from engine import Collect, Dice
from engine.collecting import Curves, Lane, curves, lanes, likely_rolls, poisson_sum, poisson_weights
from engine.poissonisation import Clocks, clocks
from engine.solver import Timeline

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...scenario import Scenario
from . import fields as f
from .naming import ordinal, stop_name
from .stage import Stage, on_stage
from .timelines import DRAWN, ghost_won, sampled, won_by_roll

IN_SIGHT = 0.98  # of the wins: what the time axis holds


_round_up = partial(formats.round_up, steps=(1, 1.5, 2, 3, 4, 6, 8, 10))
_horizon = lru_cache(maxsize=8)(Clocks.horizon)
_won_by = lru_cache(maxsize=8)(Clocks.won_by)
_area = lru_cache(maxsize=8)(Clocks.area)


def _axis(scenario: Scenario, stage: Stage, rates: Clocks) -> tuple[float, float]:
    """Where the time axis ends, and the time chosen on it."""
    until = _round_up(max(20, _horizon(rates, IN_SIGHT), len(stage.rolls) + 3 * math.sqrt(len(stage.rolls))))
    return until, min(float(scenario[f.AT_TIME]), until)


@lru_cache(maxsize=32)
def _ghost_curves(game: Collect, dice: Dice, until: float) -> Curves:
    """On a long axis the whole of the ghost's curve could fall between two points, so it has its own."""
    rates = clocks(game, dice)
    return curves(rates, min(until, 20 * rates.horizon(IN_SIGHT)))


def _done(lane: Lane) -> float:
    """When it rings for the last time that matters."""
    return [0, *lane.rings, *lane.later, *[math.inf] * lane.needs][lane.needs]


def _verdict(stage: Stage, targets: list[Lane], stop: Lane) -> str:
    if stage.rolls and not stage.here.over:
        return f"After {formats.rolls(len(stage.rolls))}, {len(stage.wanted(stage.here))} of the clocks must still ring"
    late = [lane.totals[0] for lane in targets if _done(lane) >= _done(stop)]
    named = f"the {formats.listing(late)}" if len(late) <= 3 else f"{len(late)} of the clocks"
    if math.isinf(_done(stop)):
        story = f"no wall comes, but {named} cannot ring" if late else "every clock rings, and no wall comes"
    else:
        story = f"the wall beats {named}" if late else "every clock rings before the wall"
    return f"{'For example' if not stage.rolls else 'Won' if stage.here.won else 'Lost'}: {story}"


def _clocks(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    rates, totals = clocks(stage.game, stage.dice), [roll.total for roll in stage.rolls]
    until, time = _axis(scenario, stage, rates)
    *targets, stop, rest = lanes(stage.game, stage.dice, stage.path, totals, stage.seed, stage.deal)
    now, ghost, moment = curves(rates, until), _ghost_curves(stage.game, stage.ghost, until), np.array([time])
    rung, wall, limit = rates.all_rung(moment)[0], rates.wall(moment)[0], _won_by(rates, math.inf)
    strips = [("all_rung", "All have rung by t", rung, formats.chance(rung))]
    if rates.stop:
        ring = f"The {stop_name(stage.game)}'s {ordinal(stage.game.lives)} ring is at t"
        area = f"{formats.chance(_area(rates, time))}"
        strips += [
            ("wall", f"× {ring}", wall, formats.number(wall, 3)),
            ("integrand", "= Their product. Its area up to t", rung * wall, area),
        ]
    shown = sorted([*targets, *([stop] if stop.totals else [])], key=lambda lane: lane.totals)
    return {
        "title": _verdict(stage, targets, stop),
        "replay": stage.replay,
        "lanes": [
            lane._asdict() | {"stop": lane is stop, "done": _done(lane), "name": "/".join(map(str, lane.totals))}
            for lane in shown
        ],
        "ticks": sorted(ring for lane in (*targets, stop, rest) for ring in lane.rings),
        "inPlay": bool(stage.rolls) and not stage.here.over,
        "until": until,
        "time": time,
        "latest": min(until, f.MAX_TIME),
        "times": now.times,
        "ghostTimes": ghost.times,
        "ghostName": scenario.ghost_name if stage.dice != stage.ghost else "",
        "strips": [
            {"name": name, "y": getattr(now, key), "ghost": getattr(ghost, key), "at": at, "text": text}
            for key, name, at, text in strips
        ],
        "answer": f"whole area: {formats.chance(limit)}" if rates.stop else f"in the end: {formats.chance(limit)}",
    }


def _clocks_rows(numbers: Numbers) -> Table:
    rows = [(f"Ring of {it['name']}", time, "") for it in numbers["lanes"] for time in (*it["rings"], *it["later"])]
    for strip in numbers["strips"]:
        rows += [(strip["name"].lstrip("×= "), *point) for point in zip(numbers["times"], strip["y"], strict=True)]
    return ("Series", "Time", "Value"), rows


def _by_roll(stage: Stage, limit: float, last: int, time: float) -> tuple[Timeline, float | None]:
    """The DP's curve to this roll at least, and its Poisson sum at this time."""
    needed = max(last, likely_rolls(time, 6).stop + len(stage.game.targets))
    line = won_by_roll(stage.game, stage.dice, min(needed, f.MAX_CUTOFF), limit, DRAWN)
    return line, poisson_sum(line, time) if limit else 0


def _meeting(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    rates = clocks(stage.game, stage.dice)
    until, time = _axis(scenario, stage, rates)
    reach = _round_up(max(min(until, 100), likely_rolls(time, 3.5).stop))
    last = int(min(reach, f.MAX_CUTOFF))
    rolls, smooth = np.arange(0, last + 1, math.ceil(last / 120), dtype=float), curves(rates, reach)
    line, total = _by_roll(stage, _won_by(rates, math.inf), last, time)
    area, unwalled = _area(rates, time), rates.unwalled(time)
    series = [
        stock.series("by roll n (DP)", rolls, 100 * sampled(line, rolls), "now", "step"),
        stock.series("by time t (integral)", smooth.times, 100 * smooth.won_by, "gain", "dashed"),
    ]
    top = max(it["y"][-1] for it in series)
    if stage.dice != stage.ghost:
        ghost = 100 * sampled(ghost_won(stage.game, stage.ghost, last), rolls)
        series.insert(0, stock.series(scenario.ghost_name, rolls, ghost, "ghost", "step"))
        top = max(top, ghost[-1]) if ghost[-1] < 5 * top else top
    y = stock.axis("Chance of having won", 0, min(100, _round_up(top)) if top > 1e-300 else 1, unit="%")
    won, (counts, weights) = formats.chance(area + unwalled), poisson_weights(time)
    title = f"By t = {formats.short(time)}, {'it is' if total is None else 'both give'} {won}"
    mark = stock.mark("", time, 100 * (area + unwalled))
    return stock.lines(title, stock.axis("Roll n, or time t", 0, reach), y, series, [mark]) | {
        "counts": counts,
        "weights": weights,
        "sums": [
            ("Σ Poisson × won by roll n", "out of reach" if total is None else formats.chance(total)),
            ("= the area up to t", formats.chance(area)),
            ("+ all rung, no wall yet", formats.chance(unwalled)),
        ],
    }


def _meeting_rows(numbers: Numbers) -> Table:
    weights = stock.series("Poisson weight", numbers["counts"], 100 * numbers["weights"])
    return ("Series", "Roll n, or time t", "Chance (%)"), stock.rows_of_lines(
        numbers | {"series": [*numbers["series"], weights]}
    )[1]


CLOCKS = Figure("collect-clocks", _clocks, "make_em_all/clocks.js", _clocks_rows)
MEETING = Figure("collect-meeting", _meeting, "make_em_all/meeting.js", _meeting_rows)
FIGURES = (CLOCKS, MEETING)
