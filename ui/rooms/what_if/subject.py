"""The game that the tools are about, with their settings fitted to its dice."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from engine import Dice, InputError, Odds, Rule
from engine.explore import EVERY, SAME, Face, faces_of, ordinal, separated
from engine.solver import solve_fast

from ...figures import Numbers
from ...figures.headline import ghost_odds
from ...room import Action
from ...scenario import Changes, DieField, Scenario
from ..common import BET
from .fields import LOAD, MEASURE
from .measures import Measure, Measures, measures_of

Locked = tuple[tuple[str, tuple[int, ...]], ...]

LONGEST_TITLE = 30
NEEDS_FACES = "This tool moves the faces of separate dice, and the dice in force are given as a whole throw."


def short_title(scenario: Scenario, game: str) -> str:
    """A script's title may be a whole sentence, which is too long to begin another with."""
    opening = re.split(r"[:.?!](?: |$)", scenario.title(game))[0]
    return textwrap.shorten(opening, LONGEST_TITLE, placeholder="…")


class Landmark(NamedTuple):
    """Dice that a picture points out."""

    name: str
    dice: Dice
    odds: Odds[float]
    shape: str
    colour: str

    def marker(self, measure: Measure, at: Sequence[float] | None, elsewhere: str = "") -> Numbers:
        """`at` is None if these dice are nowhere in the picture, and its key then says so."""
        label = f"{self.name}: {measure.write(measure.of(self.odds))}{'' if at else f' ({elsewhere})'}"
        return {"label": label, "shape": self.shape, "colour": self.colour, "at": [at] if at else []}


class Subject:
    """A link may name a face or a die that this game lacks. The nearest one is used, and the link is left alone."""

    def __init__(self, scenario: Scenario, game: str = "") -> None:
        """Raises InputError if the game's dice cannot be known, as with a broken script."""
        self.scenario, self.game = scenario, game or scenario[BET]
        self.title, self.dice = short_title(scenario, self.game), scenario.dice(self.game)
        self.named: dict[str, DieField] = {ordinal(at): die for at, die in enumerate(scenario.dice_set(self.game).each)}
        self.rule: Rule = scenario.rule(self.game)
        # Of the usual dice, so that a bet keeps its win chance on dice whose spots cannot win it.
        self.measures: Measures = measures_of(
            self.rule, scenario.usual_dice(self.game), scenario.entry(self.game).staked
        )
        self.measure: Measure = self.measures.offered.get(scenario[MEASURE], self.measures.first)

    @property
    def locked(self) -> dict[str, list[int]]:
        """A whole throw has no sliders, and so no padlocks."""
        return {name: die.locked(self.scenario) for name, die in self.named.items()} if self.dice.independent else {}

    @property
    def frozen_locks(self) -> Locked:
        """The dice that have any, fit to be a cache's key."""
        return tuple((name, tuple(faces)) for name, faces in self.locked.items() if faces)

    def separate_dice(self) -> Dice:
        if not self.dice.independent:
            raise InputError(NEEDS_FACES)
        return self.dice

    def loading(self, dice: Dice) -> Changes:
        return self.scenario.loading(self.game, dice, unlock=not self.dice.independent)

    def here(self) -> Landmark:
        return Landmark("these dice", self.dice, solve_fast(self.rule, self.dice), "circle", "now")

    def ghost(self) -> Landmark | None:
        """None if the game cannot be played with the pinned dice."""
        try:
            dice, odds = self.scenario.ghost_dice(self.game), ghost_odds(self.scenario, self.game)
        except InputError:
            return None
        even = self.scenario.pinned or all(len(set(die.weights)) == 1 for die in dice)
        return Landmark(self.scenario.ghost_name if even else "declared dice", dice, odds, "square", "ghost")

    def landmarks(self) -> list[Landmark]:
        return [it for it in (self.ghost(), self.here()) if it]

    @property
    def every_die(self) -> str:
        return "Both dice" if len(self.named) == 2 else "All dice"

    def face_name(self, face: Face) -> str:
        if face.die == EVERY:
            return f"{self.every_die}, face {face.number}"
        return f"{self.named[face.die].label}, face {face.number}"

    def face_choices(self) -> dict[str, str]:
        return {str(face): self.face_name(face) for face in faces_of(self.dice)}

    def fitted(self, face: Face, avoiding: Face | None = None) -> Face:
        faces = faces_of(self.separate_dice())
        if face in faces:
            return face
        free = [it for it in faces if not (avoiding and it.clashes(avoiding))] or faces
        return min(free, key=lambda it: (it.die != face.die, abs(it.number - face.number)))

    def load_choices(self) -> dict[str, str]:
        choices = {name: die.label for name, die in self.named.items()}
        if len(choices) > 1:
            choices[EVERY] = self.every_die
            if len({len(die.die(self.scenario).faces) for die in self.named.values()}) == 1:
                choices[SAME] = f"{self.every_die} alike"
        return choices

    @property
    def load(self) -> str:
        choices, wanted = self.load_choices(), self.scenario[LOAD]
        return wanted if wanted in choices else EVERY if wanted == SAME and EVERY in choices else list(self.named)[-1]


def _separate(scenario: Scenario) -> Changes:
    subject = Subject(scenario)
    return subject.loading(separated(subject.dice))


SEPARATE = Action("separate-dice", _separate)
