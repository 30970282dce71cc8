"""The ways from the come-out to a win or a loss: as a flow with one game on it, and as a table."""

from engine import Dice
from engine.games import come_out, settles

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...scenario import Scenario
from .pictures import GAME, PLAYING, ghost_pass_odds, pass_odds


def _lanes(dice: Dice) -> list[Numbers]:
    """The ways out of the come-out, from the top: the naturals, each point, and craps."""
    rolls = come_out(dice)
    naturals, points, craps = ([total for total in rolls if settles(total) == result] for result in (1, 0, -1))
    return [
        {
            "totals": totals,
            "label": formats.listing(totals, "or"),
            "chance": sum(rolls[total].chance for total in totals),
            "share": rolls[totals[0]].wins,
            "win": sum(rolls[total].chance * rolls[total].wins for total in totals),
            "lose": sum(rolls[total].chance * rolls[total].loses for total in totals),
        }
        for totals in (naturals, *([point] for point in points), craps)
    ]


def _from_here(scenario: Scenario) -> tuple[float, float]:
    """His chance before the first roll, and once it has been thrown."""
    rolls, before = scenario[PLAYING.rolls], pass_odds(scenario).win
    return before, come_out(scenario.dice(GAME))[rolls[0].total].wins if rolls else before


def _story(scenario: Scenario) -> list[Numbers]:
    """What to say before the first roll, and after each."""
    turns, ending = PLAYING.played(scenario)
    before, after = (f"From here he wins {formats.chance(chance)}" for chance in _from_here(scenario))
    story: list[Numbers] = [{"large": "The come-out roll", "small": before}]
    if not turns:
        return story
    point = turns[0].roll.total
    if not {point, 7} & scenario.dice(GAME).totals.keys():
        after = "These dice roll neither: it never ends"
    story.append({"large": f"The point is {point}", "small": after})
    story += [{"large": f"{turn.roll.total}: he still needs {point} before 7", "small": after} for turn in turns[1:]]
    if ending:
        won = ending.result == "win"
        how = (("A natural", "Craps") if len(turns) == 1 else ("Point made", "Seven-out"))[not won]
        story[-1] = {
            "large": f"{turns[-1].roll.total}: {'he wins' if won else 'you win'}",
            "small": f"{how}, in {formats.rolls(len(turns))}",
            "colour": "gain" if won else "loss",
            "end": ending.result,
        }
    return story


def _flow(scenario: Scenario) -> Numbers:
    lanes, odds, ghost = _lanes(scenario.dice(GAME)), pass_odds(scenario), ghost_pass_odds(scenario)
    at_once, by_point = lanes[0]["win"], sum(lane["win"] for lane in lanes[1:])
    ends = [
        {"name": name, "text": formats.chance(now), "before": before, "ghost": formats.chance(before)}
        for name, now, before in (("He wins", odds.win, ghost.win), ("You win", odds.lose, ghost.lose))
    ]
    title = f"He wins {formats.chance(at_once)} at once, {formats.chance(by_point)} by a point"
    story = _story(scenario)
    return {
        "title": title,
        "alt": f"{title}. {story[-1]['large']}. {story[-1]['small']}.",
        "lanes": lanes,
        "ghostName": scenario.ghost_name,
        "ends": ends,
        "game": PLAYING.numbers(scenario),
        "story": story,
    }


def _flow_table(flow: Numbers) -> Table:
    rows = [(lane["label"], lane["chance"], lane["win"], lane["lose"]) for lane in flow["lanes"]]
    return ("First roll", "Chance", "He wins", "You win"), rows


def _status(scenario: Scenario) -> Numbers:
    ending = PLAYING.played(scenario).ending
    chance = ending.result == "win" if ending else _from_here(scenario)[1]
    return PLAYING.status(scenario, _story(scenario)[-1]) | {"mark": "from-here", "value": repr(float(chance))}


def _sources(scenario: Scenario) -> Numbers:
    def row(label: str, *chances: float) -> list[str | Numbers]:
        *now, before = chances
        cells = (stock.cell(formats.chance(chance), value=chance) for chance in now)
        return [label, *cells, stock.cell(formats.chance(before), "quiet", before)]

    lanes, odds = _lanes(scenario.dice(GAME)), pass_odds(scenario)
    rows = [
        row(lane["label"], lane["chance"], lane["share"], lane["win"], lane["lose"], ghost["win"])
        for lane, ghost in zip(lanes, _lanes(scenario.ghost_dice(GAME)), strict=True)
    ]
    everything = row("In all", 1, odds.win, odds.lose, ghost_pass_odds(scenario).win)
    header = "First roll", "Its chance", "× he then wins", "= he wins", "You win", f"He wins, {scenario.ghost_name}"
    title = f"The eight ways add up to his {formats.chance(odds.win)}"
    return stock.table(title, header, [*rows, [*everything[:2], "", *everything[2:]]])


FLOW = Figure("pass-flow", _flow, "pass_line/flow.js", _flow_table)
STATUS = Figure("pass-status", _status, "mosaic/status.js", answer=False)
SOURCES = stock.table_figure("pass-sources", _sources)
FIGURES = (FLOW, STATUS, SOURCES)
