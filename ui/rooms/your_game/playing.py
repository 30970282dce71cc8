"""One game of a script, which the browser replays line by line."""

from engine.script import Moment, play

from ...figures import Figure, Numbers
from ...scenario import field
from .entry import declared_dice
from .shown import Shown, money, of_script

VIEW = field.choice("script_view", ("answer", "play", "help"))
NUMBER = field.whole("script_game", 1, "The game's number", 1, 10**9)
"""The seed of the game that is played."""

_ENDED = {"win": "Won", "lose": "Lost", "push": "Stopped"}


def _news(moment: Moment) -> str:
    if moment.ending:
        result, name = moment.ending
        return f"{_ENDED[result]}{f' ({name})' * (name != result)}: {money(moment.gain)}"
    return "" if moment.chosen is None else f"You choose {moment.chosen}"


def _play(script: Shown) -> Numbers:
    number, each = script.scenario[NUMBER], declared_dice(script.game).each
    moments = [
        {
            "line": it.line,
            "variables": list(it.variables.items()),
            "dice": [(face, each[place].colour if place >= 0 else None) for place, face in it.thrown],
            "news": _news(it),
            "result": it.ending and it.ending[0],
            "tally": f"Rolls: {it.rolls:,}. Net gain so far: {money(it.gain)}.",
        }
        for it in play(script.game, script.dice, number)
    ]
    if not moments[-1]["result"]:
        moments[-1]["news"] = "The game goes on, but the replay stops here"
    key = f"{number} {script.scenario.dice_text} {script.game.source}"
    return {"title": f"Game {number:,}", "key": key, "number": number, "source": script.game.source, "moments": moments}


PLAY = Figure("script-play", of_script(_play), "your_game/replay.js", answer=False, on_release=True)
