"""How a game's dice live in the scenario."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from engine import Dice, Die, InputError

from . import field, text
from .field import Field

if TYPE_CHECKING:
    from .scenario import Scenario

Changes = Mapping[str, str]

MAX_SIDES = 100


def weights_field(name: str, default: str, fewest: int, most: int) -> Field[Die]:
    return Field(
        name, default, lambda it: text.read_die(it, fewest, most), lambda die: text.joined(die.weights), of_dice=True
    )


def locks_field(name: str) -> Field[tuple[int, ...]]:
    return field.wholes(name, "", "A locked face", (1, MAX_SIDES), (0, MAX_SIDES))


@dataclass(frozen=True)
class DieField:
    """One die's sliders."""

    label: str
    """Such as "First die"."""
    colour: str
    """A name in the palette."""
    weights: Field[Any]
    locks: Field[tuple[int, ...]]
    spots: Field[tuple[int, ...]] | None = None
    sides: range | None = None
    """The sizes that a user may choose from."""
    declared: Die | None = None
    """Where a game declares the die: its faces, and its weights unless the field has one for each face."""

    @property
    def fields(self) -> tuple[Field[Any], ...]:
        return (self.weights, self.locks, *filter(None, [self.spots]))

    def die(self, scenario: "Scenario") -> Die:
        die = scenario[self.weights]
        if self.declared:
            fits = die and len(die.weights) == len(self.declared.weights)
            return Die(die.weights, self.declared.faces) if fits else self.declared
        return Die(die.weights, scenario[self.spots]) if self.spots and self.spots.name in scenario.query else die

    def usual(self, scenario: "Scenario") -> Die:
        """The fair die of its size, with any declared faces."""
        if self.declared:
            return Die([1] * len(self.declared.faces), self.declared.faces)
        return Die.fair(len(scenario[self.weights].weights))

    def locked(self, scenario: "Scenario") -> list[int]:
        return [face for face in scenario[self.locks] if face <= len(self.die(scenario).weights)]

    def loading(self, scenario: "Scenario", die: Die, unlock: bool = False) -> dict[str, str]:
        """The changes that put this die in force. A lock that it would break is opened, or else refuses it."""
        changes = {self.weights.name: "" if die == self.declared else text.joined(die.weights)}
        if self.spots:
            changes[self.spots.name] = text.joined(die.faces)
        if unlock:
            return changes | {self.locks.name: ""}
        before, after = self.die(scenario).probabilities, die.probabilities
        for face in self.locked(scenario):
            if len(before) != len(after) or abs(after[face - 1] - before[face - 1]) > 1e-9 * before[face - 1]:
                raise InputError(
                    f"{self.label}, face {face} is locked, and this would move it. Open its padlock first."
                )
        return changes


class Preset(NamedTuple):
    about: str
    dice: Dice
    changes: Changes | None = None
    """What puts the dice in force, if not their weights."""


@dataclass(frozen=True)
class DiceSet:
    """The dice of a game, each with its sliders."""

    name: str
    each: tuple[DieField, ...]
    presets: Callable[["Scenario"], Mapping[str, Preset]] = lambda _: {}

    def dice(self, scenario: "Scenario") -> Dice:
        return Dice(*(die.die(scenario) for die in self.each))

    def usual(self, scenario: "Scenario") -> Dice:
        """Fair dice of the same sizes."""
        return Dice(*(die.usual(scenario) for die in self.each))

    def locked(self, scenario: "Scenario") -> list[list[int]]:
        """For each die, its locked faces, counted from 1."""
        return [die.locked(scenario) for die in self.each]

    def loading(self, scenario: "Scenario", dice: Dice, unlock: bool = False) -> dict[str, str]:
        """The changes that put these dice in force. A lock that they would break is opened, or else refuses them."""
        changes: dict[str, str] = {}
        for die_field, die in zip(self.each, dice, strict=True):
            changes |= die_field.loading(scenario, die, unlock)
        return changes
