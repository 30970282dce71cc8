"""The scenario: everything that a link holds. Nothing here knows any game."""

from .dice import Changes, DiceSet, DieField, Preset, locks_field, weights_field
from .entry import GameEntry, TermField
from .field import Field
from .scenario import PIN, Constraint, Scenario, Schema

__all__ = [
    "PIN",
    "Changes",
    "Constraint",
    "DiceSet",
    "DieField",
    "Field",
    "GameEntry",
    "Preset",
    "Scenario",
    "Schema",
    "TermField",
    "locks_field",
    "weights_field",
]
