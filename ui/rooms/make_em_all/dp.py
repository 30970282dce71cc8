"""The DP view: every state, one state's equation, and the cut-off."""

import numpy as np

from engine import Collect, integral
from engine.collecting import Floats, lattice

from ... import formats
from ...figures import Figure, Numbers, Table
from ...scenario import Scenario
from . import fields as f
from .naming import times_of
from .stage import Stage, on_stage
from .timelines import DRAWN, ghost_after, ghost_won, missed, sampled, won_by_roll

READABLE = 32  # states, up to which each is named and has its arrows


def _chosen(scenario: Scenario, stage: Stage) -> int:
    """Unless one was clicked, the last state in which the current game was alive."""
    chosen, size = scenario[f.CHOSEN], stage.states.size
    if chosen is not None and chosen < len(stage.states.dots.first):
        return int(stage.states.dots.first[chosen])
    return next((state for state in reversed(stage.visited) if state < size), 0)


def _brief(chance: float) -> str:
    return "0" if not chance else "<0.01%" if chance < 1e-4 else formats.percent(chance, 3 if chance > 0.99 else 2)


def _readable(stage: Stage) -> Numbers:
    states, dots = stage.states, stage.states.dots
    if states.size > READABLE or len(dots.columns) > 6:
        return {}
    sources, targets, chances = states.arrows(stage.dice)
    names = [
        ",".join(stage.wanted(it)).replace(" × ", "×") + (f" ♥{it.lives}" if stage.game.lives > 1 else "")
        for it in map(states.position, dots.first)
    ]
    return {"names": names, "arrows": list(zip(dots.of_state[sources], dots.of_state[targets], chances, strict=True))}


def _states(scenario: Scenario) -> Numbers:
    stage, roll, ink = on_stage(scenario), scenario[f.AT_ROLL], scenario[f.INK]
    dots, size = stage.states.dots, stage.states.size
    count = f"{size:,} state{'s' * (size > 1)}" + (f" in {len(dots.first):,} groups" if len(dots.first) < size else "")
    if ink == "mass":
        line, now = stage.states.after(stage.dice, roll)
        ghost, of_dot, of_column = ghost_after(stage.game, stage.ghost, roll), dots.sums, dots.column_sums
        ends, drains = (line.won[-1], line.lost[-1]), dots.column_sums(stage.states.losing(stage.dice, now))
        won, lost, in_play = map(formats.chance, (*ends, line.undecided[-1]))
        title = f"After roll {roll:,}: {in_play} in play, {won} won, {lost} lost"
    else:
        now, ghost, of_dot, of_column = stage.values[:-2], stage.ghost_values[:-2], dots.means, dots.column_means
        ends, drains, won, lost = (1, 0), np.zeros(len(dots.columns)), "100%", "0%"
        title = f"Backwards from Won, the start is worth {formats.chance(now[0])}"
    differs = stage.dice != stage.ghost
    return {
        "title": title,
        "alt": f"{count}, in columns by the number of totals missing. {title}.",
        "count": count,
        "bet": (stage.game.targets, stage.game.stops, stage.game.lives),
        "replay": stage.replay,
        "ink": ink,
        "roll": roll,
        "columns": dots.columns,
        "dots": of_dot(now),
        "ghost": of_dot(ghost) if differs and size <= READABLE else None,
        "tints": of_column(now),
        "sums": [_brief(it) for it in of_column(now)],
        "ghostSums": [_brief(it) for it in of_column(ghost)] if differs else None,
        "ghostName": scenario.ghost_name,
        "drains": drains,
        "ends": [{"share": ends[0], "text": won}, {"share": ends[1], "text": lost}],
        "path": dots.of_state[stage.visited],
        "chosen": dots.of_state[_chosen(scenario, stage)],
        **_readable(stage),
    }


def _states_rows(numbers: Numbers) -> Table:
    states = lattice(game := Collect(*numbers["bet"]))
    what = f"Chance of being there after roll {numbers['roll']}" if numbers["ink"] == "mass" else "Chance of winning"
    rows = [
        (", ".join(times_of(*it) for it in zip(game.needs, missing, strict=True) if it[1]), lives, size, chance)
        for (missing, lives), size, chance in zip(
            map(states.position, states.dots.first), states.dots.sizes, numbers["dots"], strict=True
        )
    ]
    return ("Missing", "Lives", "States like it", what), rows


def _equation(scenario: Scenario) -> Numbers:
    stage = on_stage(scenario)
    state = _chosen(scenario, stage)
    states, position, exits, value = stage.states, stage.states.position(state), stage.exits(state), stage.values[state]
    leaving, gained = sum(it.chance for it in exits), sum(it.term for it in exits)
    rows = [
        {
            "totals": "/".join(map(str, it.totals)),
            "stop": it.totals == stage.game.stops,
            "numbers": (it.chance, it.value, it.term),
            "dot": None if it.position.over else states.dots.of_state[states.number(it.position)],
        }
        for it in exits
    ]
    needs = zip(stage.game.needs.items(), position.missing, strict=True)
    wanted, lives = stage.wanted(position), position.lives
    ignored = {*stage.dice.totals} - {total for it in exits for total in it.totals}
    notes = ["Any other roll changes nothing."] if leaving and ignored else []
    alike = states.dots.sizes[states.dots.of_state[state]]
    notes += [f"One of a group of {alike:,} states"] * int(alike > 1)
    notes += [f"{lives} {'lives' if lives > 1 else 'life'} left"] * (stage.game.lives > 1)
    notes += [f"{scenario.ghost_name}: {formats.short(stage.ghost_values[state])}"] * (stage.dice != stage.ghost)
    quotient = f"{formats.short(gained)} ÷ {formats.short(leaving)}" if leaving else "no way out"
    return {
        "title": f"This state wins {formats.chance(value)}",
        "alt": f"With {formats.listing(wanted)} missing, the chance of winning is {quotient}, "
        f"or {formats.chance(value)}.",
        "markers": [{"total": total, "left": left, "needs": times} for (total, times), left in needs],
        "notes": notes,
        "rows": rows,
        "sums": (leaving, gained),
        "quotient": f"{quotient} = {formats.short(value)}" if leaving else "No roll leaves this state",
    }


def _equation_rows(numbers: Numbers) -> Table:
    rows = [(it["totals"].replace("/", " or "), *it["numbers"]) for it in numbers["rows"]]
    return ("Next total", "Its chance", "Chance of winning after it", "Product"), rows


def _log_spaced(last: int) -> Floats:
    return np.unique(np.geomspace(1, last + 1, 110).round()) - 1


def _cut_off(scenario: Scenario) -> Numbers:
    stage, cutoff = on_stage(scenario), scenario[f.CUTOFF]
    rolls, limit = _log_spaced(cutoff), integral(stage.game, stage.dice)
    won = sampled(won_by_roll(stage.game, stage.dice, cutoff, limit, DRAWN), rolls)
    ghost = sampled(ghost_won(stage.game, stage.ghost, cutoff), rolls)
    verdict = f"misses {share} of the answer" if (share := missed(won[-1], limit)) else "agrees with the integral"
    return {
        "title": f"{'⚠ ' * bool(share)}Cut off at {formats.rolls(cutoff)}, the DP {verdict}",
        "rolls": rolls,
        "won": won,
        "ghost": ghost,
        "names": ["these dice", scenario.ghost_name],
        "limit": limit,
        "texts": {"won": f"DP: {formats.chance(won[-1])}", "limit": f"integral: {formats.chance(limit)}"},
        "cutoff": cutoff,
        "roll": scenario[f.AT_ROLL] if scenario[f.INK] == "mass" else None,
        "most": f.MAX_CUTOFF,
        "playTo": int(rolls[np.argmax(won >= 0.95 * won[-1])]) if won[-1] else 30,
    }


def _cut_off_rows(numbers: Numbers) -> Table:
    rows = zip(map(int, numbers["rolls"]), numbers["won"], numbers["ghost"], strict=True)
    return ("Rolls", *(f"Chance of having won, {name}" for name in numbers["names"])), rows


STATES = Figure("collect-states", _states, "make_em_all/states.js", _states_rows)
EQUATION = Figure("collect-equation", _equation, "make_em_all/equation.js", _equation_rows)
CUT_OFF = Figure("collect-cut-off", _cut_off, "make_em_all/cut_off.js", _cut_off_rows)
FIGURES = (STATES, EQUATION, CUT_OFF)
