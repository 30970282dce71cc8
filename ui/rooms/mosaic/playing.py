"""One game, played by buttons or on the mosaic, and kept in the link as its rolls."""

from functools import lru_cache, partial

from engine import InputError, Roll, Rule
from engine.inputs import as_int, quoted
from engine.play import Played, play_game, replay

from ...figures import Numbers
from ...room import Action
from ...scenario import Changes, Field, Scenario, field, text
from ..common import SEED

MOST_ROLLS = 700  # as many as a field's text can hold
MOST_SPOTS = 100


def _read_roll(pair: str) -> Roll:
    if pair.count("-") != 1:
        raise InputError(f"A roll is two faces, such as 3-4, and not {quoted(pair)}.")
    return Roll(*(as_int(spots, "A face", 0, MOST_SPOTS) for spots in pair.split("-")))


def _written(rolls: tuple[Roll, ...]) -> str:
    return text.joined(f"{first}-{second}" for first, second in rolls)


class Playing:
    """The fields and actions of one game in the registry, played by this rule."""

    def __init__(self, game: str, rule: Rule) -> None:
        self.game, self.rule = game, rule
        self.replayed = lru_cache(maxsize=8)(partial(replay, rule))
        self.rolls = Field(f"{game}_rolls", "", self._read, _written)
        self.number = field.whole(f"{game}_game", 0, "The game's number", 0, 10**9)
        self.play, self.place = Action(f"play-{game}", self._play), Action(f"place-roll-{game}", self._place)
        self.fields, self.actions = (self.rolls, self.number), (self.play, self.place)

    def _read(self, value: str) -> tuple[Roll, ...]:
        rolls = tuple(map(_read_roll, text.counted(value, 0, MOST_ROLLS, "rolls")))
        totals = getattr(self.rule, "totals", None)
        if strays := [roll.total for roll in rolls if totals and roll.total not in totals]:
            raise InputError(f"This game has no rule for a total of {strays[0]}.")
        if (length := len(self.replayed(rolls).turns)) < len(rolls):
            raise InputError(f"The game ends at roll {length}, but {len(rolls)} rolls were given.")
        return rolls

    def played(self, scenario: Scenario) -> Played:
        return self.replayed(scenario[self.rolls])

    def _so_far(self, scenario: Scenario, afresh: bool = False) -> tuple[tuple[Roll, ...], int]:
        """The rolls to go on from, and the game's number. After the end, or when the link is full, it is the next."""
        rolls, number = scenario[self.rolls], scenario[self.number]
        if afresh or self.played(scenario).ending or len(rolls) == MOST_ROLLS:
            return (), (number + bool(rolls)) % 10**9
        return rolls, number

    def _play(self, scenario: Scenario, most: str) -> Changes:
        """So many more rolls, from the seed. None clears the game."""
        count = as_int(most, "The number of rolls", 0, MOST_ROLLS)
        rolls, number = self._so_far(scenario, afresh=not count)
        count = min(count, MOST_ROLLS - len(rolls))
        played = play_game(self.rule, scenario.dice(self.game), scenario[SEED], number, rolls, count)
        return {self.rolls.name: _written(tuple(played.rolls)), self.number.name: str(number)}

    def _place(self, scenario: Scenario, cell: str) -> Changes:
        """A roll of the user's choosing. Where only totals are known, the cell is a total."""
        if "-" in cell:
            roll = _read_roll(cell)
        else:
            total = as_int(cell, "A total", 0, 2 * MOST_SPOTS)
            roll = Roll(total // 2, total - total // 2)
        rolls, number = self._so_far(scenario)
        return {self.rolls.name: _written((*rolls, roll)), self.number.name: str(number)}

    def numbers(self, scenario: Scenario) -> Numbers:
        """What a painter needs to replay it. Where only totals are known, a roll shows no faces."""
        rolls = [[*roll, roll.total] for roll in scenario[self.rolls]]
        return {
            "number": scenario[self.number],
            "rolls": rolls,
            "faces": scenario.dice(self.game).faces is not None,
            "cutShort": len(rolls) == MOST_ROLLS and not self.played(scenario).ending,
            "action": self.place.name,
        }

    def status(self, scenario: Scenario, last: Numbers) -> Numbers:
        """For `status.js`: the last roll, and the story's line about it."""
        rolls = scenario[self.rolls]
        if not rolls:
            return {"text": ""}
        shown = "{} and {}".format(*rolls[-1]) if scenario.dice(self.game).faces else rolls[-1].total
        return {"text": f"Roll {len(rolls)} was {shown}. {last['large']}."}
