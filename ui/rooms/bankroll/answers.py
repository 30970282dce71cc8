"""The night in numbers: the chance of ruin, the ways to play side by side, and the long run."""

import math

from engine import InputError
from engine.games import PROGRESSIONS, Layout
from engine.ruin import Night, long_run

from ... import formats
from ...figures import Numbers, stock
from ...figures.headline import chance_headline, change_stat, stat, stats, tone
from ...scenario import Scenario
from . import fields as f
from . import nights
from .nights import chance_of, money

COLUMNS = ("Way to play", "Ruin", "Goal", "Ahead", "Mean bankroll", "Mean wagered", "Mean rolls", "Method")


def _mean(night: Night) -> str:
    return formats.number(night.mean) + (f" ± {formats.number(2 * night.mean_error, 2)}" if night.nights else "")


def ruin(scenario: Scenario) -> Numbers:
    play, goal, rolls = nights.leading(scenario), scenario[f.GOAL], scenario[f.ROLLS]
    night, ghost = nights.night(scenario, play), nights.ghost_night(scenario, play)
    limits = formats.listing(filter(None, [goal and f"before {money(goal)}", rolls and f"in {formats.rolls(rolls)}"]))
    remarks = []
    if night.nights:
        remarks.append(f"Too large to be exact. From {nights.method(night)}: {chance_of(night, night.ruin)}.")
    if night.never:
        remarks.append(f"The night may never end: the chance of that is {formats.chance(night.never)}.")
    start, ahead = float(scenario[f.START]), formats.chance(night.ahead)
    gain = 0 if math.isclose(night.mean, start, rel_tol=1e-9, abs_tol=2 * night.mean_error) else night.mean - start
    each = [
        stat("Reach the goal", formats.chance(night.goal), f"end ahead: {ahead}")
        if goal
        else stat("End ahead", ahead, f"of {money(start)}"),
        stat(
            "Mean final bankroll",
            _mean(night),
            f"{formats.signed(gain)} on {money(start)}" if gain else f"about the {money(start)} you bring",
            tone(gain),
        ),
    ]
    if ghost:
        each.append(change_stat(scenario, night.ruin, ghost.ruin, good=-1))
    system = scenario[f.PROGRESSION]
    title = scenario.title(play) + ("" if system == "flat" else f", {PROGRESSIONS[system].title}")
    return chance_headline(night.ruin, f"Ruin {limits}: {title}", *each, remark=" ".join(remarks))


def _row(name: str | Numbers, night: Night, has_goal: bool, look: str = "") -> list[str | Numbers]:
    cells = [
        (chance_of(night, night.ruin), night.ruin),
        (chance_of(night, night.goal), night.goal) if has_goal else ("no goal", None),
        (chance_of(night, night.ahead), night.ahead),
        (_mean(night), night.mean),
        ("endless", None) if night.never else (formats.number(night.wagered), night.wagered),
        ("endless", None) if night.never else (formats.number(night.mean_rolls, 3), night.mean_rolls),
        (f"{night.nights:,} simulated" if night.nights else "exact", None),
    ]
    return [name, *(stock.cell(text, look, value) for text, value in cells)]


def comparison(scenario: Scenario) -> Numbers:
    rows, has_goal = [], scenario[f.GOAL] is not None
    for play, night in nights.outcomes(scenario).items():
        if isinstance(night, Night):
            rows.append(
                _row(stock.cell(scenario.title(play), link=stock.link_to_game(scenario, play)), night, has_goal)
            )
            if ghost := nights.ghost_night(scenario, play):
                rows.append(_row(stock.cell(f"… on {scenario.ghost_name}", "quiet"), ghost, has_goal, "quiet"))
    if not rows:
        raise InputError("There is no night to compare.")
    return stock.table("The night in numbers", COLUMNS, rows)


def left_out(scenario: Scenario) -> Numbers:
    """Why some ways to play have no row. If none has, the headline says why."""
    found = nights.outcomes(scenario)
    reasons = [f"{scenario.title(play)} is left out. {it}" for play, it in found.items() if isinstance(it, InputError)]
    return stock.note(" ".join(reasons), "warning") if 0 < len(reasons) < len(found) else stock.note("")


def in_the_long_run(scenario: Scenario, play: str) -> Numbers:
    rule, spec, staked = scenario.rule(play), nights.spec_for(scenario, play), scenario.entry(play).staked
    run = long_run(rule, scenario.dice(play))
    unit = "shooter" if isinstance(rule, Layout) else "bet" if staked and run.kelly_exact else "game"
    kelly = stat("Kelly stake", "none", "there is no edge to bet on")
    if run.kelly is not None:
        best, about = formats.number(run.kelly * float(spec.start), 3), "" if run.kelly_exact else "about "
        share = f"{about}{formats.percent(run.kelly, 3)} of the bankroll" if staked else f"{about}that many at once"
        kelly = stat("Kelly stake", best if staked else f"{best} ×", share)
    luck = stat("The edge outweighs luck", "never", "no edge, or no end to the game")
    if math.isfinite(run.rolls):
        games = f"{formats.number(run.games, 3)} {unit}s: mean = deviation"
        luck = stat("The edge outweighs luck after", formats.rolls(math.ceil(run.rolls)), games)
    each = [stat("Mean gain", formats.signed(run.value * float(spec.stake)), f"a {unit}", tone(run.value)), luck, kelly]
    if run.house_edge is not None:
        link = stock.link_to("par-sheet", bet=play)
        each.insert(0, stat("House edge", formats.edge(-run.house_edge), "of all money wagered", tone(run.value), link))
    plain = spec.progression == "flat" and not spec.chip
    return stats(*each, title="In the long run" + ("" if plain else ", at a flat stake paid in full"))
