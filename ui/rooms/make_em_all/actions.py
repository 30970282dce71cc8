"""What the stage's buttons do. The rolls are drawn here, from the seed, and the pictures only replay them."""

from collections.abc import Sequence

from engine import InputError, Roll
from engine.collecting import markers, position_after, remaining, toggled
from engine.inputs import as_int
from engine.play import MAX_GAMES, first_win, play_game

from ... import formats
from ...room import Action
from ...scenario import Changes, Scenario, text
from . import fields as f
from .stage import Stage, on_stage

SEARCH_ROLLS = 2_000_000


def _game(marked: Sequence[int], rolls: Sequence[Roll], deal: int, took: int = 0) -> Changes:
    return {
        f.MARKED.name: text.joined(marked),
        f.THROWN.name: f.THROWN.write(tuple(rolls)),
        f.DEAL.name: str(deal % f.MAX_DEAL),
        f.TOOK.name: str(took),
        f.CHOSEN.name: "",
    }


def _set_up(stage: Stage, marked: Sequence[int]) -> Changes:
    """A new game from these markers, which gets rolls of its own."""
    return _game(marked, (), stage.deal + bool(stage.rolls))


def _roll(scenario: Scenario, most: str) -> Changes:
    """A game that is over gives way to a new one. One too long for a link goes on as a new one from where it stands."""
    stage = on_stage(scenario)
    game, start, rolls, deal = stage.game, stage.path[0], stage.rolls, stage.deal
    if stage.here.over or len(rolls) == f.MAX_THROWN:
        start, rolls, deal = position_after(game, ()) if stage.here.over else stage.here, (), deal + 1
    count = min(as_int(most, "The number of rolls", 1, f.MAX_THROWN), f.MAX_THROWN - len(rolls))
    played = play_game(remaining(game, start), stage.dice, stage.seed, deal, rolls, count)
    return _game(markers(game, start), played.rolls, deal)


def _skip_to_a_win(scenario: Scenario) -> Changes:
    stage = on_stage(scenario)
    if not stage.values[0]:
        raise InputError("There is no win to skip to: these dice cannot roll what the bet needs.")
    games, rolls = first_win(stage.game, stage.dice, stage.seed, stage.deal, SEARCH_ROLLS)
    if rolls is None:
        chance = formats.chance(stage.values[0])
        raise InputError(f"No win came in {SEARCH_ROLLS:,} rolls, which ended {games:,} games. Its chance is {chance}.")
    start = position_after(stage.game, (roll.total for roll in rolls[: -f.MAX_THROWN]))
    return _game(markers(stage.game, start), rolls[-f.MAX_THROWN :], stage.deal + 1, games)


def _mark(scenario: Scenario, total: str) -> Changes:
    stage = on_stage(scenario)
    return _set_up(stage, toggled(stage.game, stage.here, as_int(total, "The total", 2, 12)))


def _play_many(scenario: Scenario, games: str) -> Changes:
    played = scenario[f.PLAYED] + as_int(games, "The number of games", 1, MAX_GAMES)
    if played > MAX_GAMES:
        raise InputError(f"The count stops at {MAX_GAMES:,} games. New dice start it again.")
    return {f.PLAYED.name: str(played)}


ROLL = Action("collect-roll", _roll)
SKIP = Action("collect-skip", _skip_to_a_win)
MARK = Action("collect-mark", _mark)
CLEAR = Action("collect-clear", lambda scenario: _set_up(on_stage(scenario), ()))
PLAY_MANY = Action("collect-play-many", _play_many)
ACTIONS = (ROLL, SKIP, MARK, CLEAR, PLAY_MANY)
