"""One game, played by buttons and kept in the link as its rolls."""

from functools import lru_cache

from engine import InputError, Roll, Rule
from engine.inputs import as_int, quoted
from engine.play import Played, play_game, replay

from ...figures import Numbers
from ...room import Action
from ...scenario import Changes, Field, Scenario, field, text
from ..common import SEED

MOST_ROLLS = 300
MOST_SPOTS = 20

_replayed = lru_cache(maxsize=8)(replay)


def _read_roll(pair: str) -> Roll:
    if pair.count("-") != 1:
        raise InputError(f"A roll is two faces, such as 3-4, and not {quoted(pair)}.")
    return Roll(*(as_int(spots, "A face", 0, MOST_SPOTS) for spots in pair.split("-")))


def _written(rolls: tuple[Roll, ...]) -> str:
    return text.joined(f"{first}-{second}" for first, second in rolls)


class Playing:
    """The fields and the action of one game in the registry, played by this rule."""

    def __init__(self, game: str, rule: Rule) -> None:
        self.game, self.rule = game, rule
        self.rolls = Field(f"{game}_rolls", "", self._read, _written)
        self.number = field.whole(f"{game}_game", 0, "The game's number", 0, 10**9)
        self.fields = (self.rolls, self.number)
        self.action = Action(f"play-{game}", self._play)

    def _read(self, value: str) -> tuple[Roll, ...]:
        rolls = tuple(map(_read_roll, text.counted(value, 0, MOST_ROLLS, "rolls")))
        totals = getattr(self.rule, "totals", None)
        if strays := [roll.total for roll in rolls if totals and roll.total not in totals]:
            raise InputError(f"This game has no rule for a total of {strays[0]}.")
        if (length := len(replay(self.rule, rolls).turns)) < len(rolls):
            raise InputError(f"The game ends at roll {length}, but {len(rolls)} rolls were given.")
        return rolls

    def played(self, scenario: Scenario) -> Played:
        return _replayed(self.rule, scenario[self.rolls])

    def _play(self, scenario: Scenario, most: str) -> Changes:
        """So many more rolls. After the end, or when the link is full, they start the seed's next game."""
        rolls, number = scenario[self.rolls], scenario[self.number]
        count = as_int(most, "The number of rolls", 0, MOST_ROLLS)
        if not count or self.played(scenario).ending or len(rolls) == MOST_ROLLS:
            rolls, number = (), number + bool(rolls)
        count = min(count, MOST_ROLLS - len(rolls))
        played = play_game(self.rule, scenario.dice(self.game), scenario[SEED], number, rolls, count)
        return {self.rolls.name: _written(tuple(played.rolls)), self.number.name: str(number)}

    def numbers(self, scenario: Scenario) -> Numbers:
        """What a painter needs to replay it. Where only totals are known, a roll shows no faces."""
        rolls = [[*roll, roll.total] for roll in scenario[self.rolls]]
        cut_short = len(rolls) == MOST_ROLLS and not self.played(scenario).ending
        faces = scenario.dice(self.game).faces is not None
        return {"number": scenario[self.number], "rolls": rolls, "faces": faces, "cutShort": cut_short}
