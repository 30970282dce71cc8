"""The pass line's answer, its mosaic and its flow."""

from engine import Dice, bet
from engine.games import ComeOut, come_out, settles
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, Table
from ...figures.headline import chance_headline, change_stat, edge_stat, ghost_odds, stat
from ...scenario import Scenario
from ..mosaic import Playing, key, kind, mosaic, mosaic_figure, tiles

GAME = "pass"
PASS = bet(GAME)
PLAYING = Playing(GAME, PASS)


def _headline(scenario: Scenario) -> Numbers:
    odds = solve_fast(PASS, scenario.dice(GAME))
    return chance_headline(
        odds.win,
        "The shooter wins",
        stat("You win", formats.chance(odds.lose), "as his opponent"),
        edge_stat(odds.value, "of his stake"),
        change_stat(scenario, odds.win, ghost_odds(scenario, GAME).win),
    )


def _says(total: int, roll: ComeOut) -> str:
    if settles(total):
        return f"{total} {'wins' if settles(total) > 0 else 'loses'} at once"
    return f"point {total}, then made {formats.percent(roll.wins, 3)}"


def _tiles(dice: Dice) -> Numbers:
    rolls = come_out(dice)
    kinds = [kind(str(total), _says(total, roll), "gain", roll.wins, "loss") for total, roll in rolls.items()]
    places = {total: place for place, total in enumerate(rolls)}
    # Spots that would make a total outside craps are allowed on a face that never shows.
    return tiles(dice, kinds, [places.get(total, 0) for total in dice.cell_totals])


def _mosaic(scenario: Scenario) -> Numbers:
    odds = solve_fast(PASS, scenario.dice(GAME))
    win, lose = formats.chance(odds.win), formats.chance(odds.lose)
    return mosaic(
        f"His wins fill {win} of the first roll's square",
        _tiles(scenario.dice(GAME)),
        ("first", "second"),
        [key("he wins", win, "gain"), key("you win", lose, "loss", filled=False)],
        _tiles(scenario.ghost_dice(GAME)) | key(scenario.ghost_name, formats.chance(ghost_odds(scenario, GAME).win)),
        PLAYING.numbers(scenario) | {"marks": 1},
    )


def _lanes(dice: Dice) -> list[Numbers]:
    """The ways out of the come-out, from the top: the naturals, each point, and craps."""
    rolls = come_out(dice)
    groups = [[total for total in rolls if settles(total) == result] for result in (1, 0, -1)]
    return [
        {
            "totals": totals,
            "label": formats.listing(totals, "or"),
            "win": sum(rolls[total].chance * rolls[total].wins for total in totals),
            "lose": sum(rolls[total].chance * rolls[total].loses for total in totals),
        }
        for totals in (groups[0], *([point] for point in groups[1]), groups[2])
    ]


def _story(scenario: Scenario, win: float) -> list[Numbers]:
    """What to say before the first roll, and after each."""
    turns, ending = PLAYING.played(scenario)
    story: list[Numbers] = [{"large": "The come-out roll", "small": f"From here he wins {formats.chance(win)}"}]
    if not turns:
        return story
    point = turns[0].roll.total
    chance = f"From here he wins {formats.chance(come_out(scenario.dice(GAME))[point].wins)}"
    story.append({"large": f"The point is {point}", "small": chance})
    story += [{"large": f"{turn.roll.total}: he still needs {point} before 7", "small": chance} for turn in turns[1:]]
    if ending:
        won = ending.result == "win"
        story[-1] = {
            "large": f"{turns[-1].roll.total}: {'he wins' if won else 'you win'}",
            "small": f"{str(ending.name).capitalize()}, in {formats.rolls(len(turns))}",
            "colour": "gain" if won else "loss",
            "end": ending.result,
        }
    return story


def _flow(scenario: Scenario) -> Numbers:
    lanes, ghost = _lanes(scenario.dice(GAME)), ghost_odds(scenario, GAME)
    at_once, by_point = lanes[0]["win"], sum(lane["win"] for lane in lanes[1:])
    ends = [
        {"name": name, "text": formats.chance(sum(lane[end] for lane in lanes)), "ghost": formats.chance(before)}
        for name, end, before in (("He wins", "win", ghost.win), ("You win", "lose", ghost.lose))
    ]
    title = f"He wins {formats.chance(at_once)} at once, and {formats.chance(by_point)} by a point"
    story = _story(scenario, at_once + by_point)
    return {
        "title": title,
        "alt": f"{title}. {story[-1]['large']}. {story[-1]['small']}.",
        "lanes": lanes,
        "ghost": _lanes(scenario.ghost_dice(GAME)),
        "ghostName": scenario.ghost_name,
        "ends": ends,
        "game": PLAYING.numbers(scenario),
        "story": story,
    }


def _flow_table(flow: Numbers) -> Table:
    header = [f"{who}, {dice}" for dice in ("these dice", flow["ghostName"]) for who in ("He wins", "You win")]
    lanes = zip(flow["lanes"], flow["ghost"], strict=True)
    return ("First roll", *header), [(a["label"], a["win"], a["lose"], b["win"], b["lose"]) for a, b in lanes]


HEADLINE = Figure("pass", _headline, "headline")
MOSAIC = mosaic_figure("pass-mosaic", _mosaic, ("First die", "Second die"))
FLOW = Figure("pass-flow", _flow, "pass_line/flow.js", _flow_table)
