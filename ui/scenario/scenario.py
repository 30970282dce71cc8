"""A checked, immutable set of choices, and the dice and rules that they stand for."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from engine import Collect, Dice, Die, InputError, bet
from engine.dice import CRAPS_TOTALS
from engine.explore.paths import Held
from engine.games.catalogue import CATALOGUE
from engine.games.crooked import set_dice
from engine.games.duel import PaidDuel
from engine.games.pricing import plain
from engine.games.strategies import STRATEGIES
from engine.inputs import quoted
from engine.rule import Priced, Rule

from . import fields as f
from .fields import Field

T = TypeVar("T")
Changes = Mapping[str, str]

_OWN_BET = (f.TARGETS.name, f.STOPS.name, f.LIVES.name)
_CRAPS_DICE = {f.FIRST.name, f.SECOND.name, *(it.name for it in f.SPOTS.values()), *(it.name for it in f.MODELS)}


class Scenario:
    """`query` holds the canonical text of every field that is not at its default."""

    def __init__(self, query: Changes | None = None) -> None:
        self.query = dict(sorted((query or {}).items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.query == other.query

    def __hash__(self) -> int:
        return hash(tuple(self.query.items()))

    def text(self, field: Field[Any]) -> str:
        return self.query.get(field.name, field.default)

    def __getitem__(self, field: Field[T]) -> T:
        return _read(field, self.text(field))

    def changed(self, changes: Changes) -> "Scenario":
        """Raises InputError, and changes nothing, if anything is wrong."""
        query = dict(self.query)
        for name, value in changes.items():
            if field := f.field_for(name):
                query[name] = field.write(_read(field, value))
                _read(field, query[name])  # what cannot be read back must not reach a link
        query = {name: value for name, value in query.items() if value != f.FIELDS[name].default}
        touched = {name for name in query.keys() | self.query.keys() if query.get(name) != self.query.get(name)}

        models = [field.name for field in f.MODELS if field.name in query]
        keep = next((name for name in models if name in touched), models[0] if models else None)
        dropped = set(models) - {keep}
        if touched.intersection(_CRAPS_DICE) and f.ESTIMATE.name not in changes:
            dropped.add(f.ESTIMATE.name)
        after = Scenario({name: value for name, value in query.items() if name not in dropped})
        if touched.intersection(_OWN_BET):
            after.rule(f.OWN)
        if touched.intersection(_CRAPS_DICE):
            after.craps.require_totals(CRAPS_TOTALS)
        return after

    def salvaged(self, query: Changes) -> tuple["Scenario", list[str]]:
        """The scenario of a link. What is wrong in it is reported, and keeps the value it has here."""
        try:
            return Scenario().changed(query), []
        except InputError:
            pass
        groups: dict[str, dict[str, str]] = {}
        for name, value in query.items():
            together = "own" if name in _OWN_BET else "faces" if name.endswith("_faces") else name
            groups.setdefault(together, {})[name] = value
        scenario, problems = Scenario(), []
        for group in sorted(groups.values(), key=lambda group: f.ESTIMATE.name in group):
            try:
                scenario = scenario.changed(group)
            except InputError as error:
                problems.append(f"The link's {', '.join(map(quoted, group))} was not used. {error}")
                scenario = Scenario(scenario.query | {name: self.query[name] for name in group if name in self.query})
        return scenario, problems

    def die(self, field: Field[Die]) -> Die:
        spots = f.SPOTS.get(field)
        return Die(self[field].weights, self[spots]) if spots and spots.name in self.query else self[field]

    @cached_property
    def craps(self) -> Dice:
        sevens = self[f.SEVENS]
        whole_throw = self[f.PAIRS] or self[f.TOTALS] or (sevens and set_dice(sevens))
        return whole_throw or Dice(self.die(f.FIRST), self.die(f.SECOND))

    @cached_property
    def duel(self) -> Dice:
        return Dice(self[f.RED], self[f.BLUE])

    def dice(self, game: str) -> Dice:
        return self.duel if game == f.DUEL else self.craps

    def fair(self, game: str) -> Dice:
        return _fair(len(self[f.RED].weights), len(self[f.BLUE].weights)) if game == f.DUEL else _fair(6, 6)

    def locked(self, game: str) -> Held:
        return {
            name: [face for face in self[f.LOCKS[field]] if face <= len(self[field].weights)]
            for name, field in zip(("first", "second"), die_fields(game), strict=True)
        }

    def terms(self, name: str) -> dict[str, str]:
        """The terms of a catalogue bet that have been changed."""
        return {key: self.query[field.name] for key, field in f.TERMS[name].items() if field.name in self.query}

    def bet(self, name: str) -> Priced:
        if name == f.OWN:
            return plain(Collect(self[f.TARGETS], self[f.STOPS], self[f.LIVES]), self[f.OWN_PAYS])
        return _bet(name, **self.terms(name))

    def rule(self, game: str) -> Rule:
        if game in STRATEGIES:
            return STRATEGIES[game].build(self[f.ODDS])
        return PaidDuel(self[f.TICKET]) if game == f.DUEL else self.bet(game)


_bet = lru_cache(maxsize=512)(bet)


@lru_cache(maxsize=256)
def _read(field: Field[Any], text: str) -> Any:
    return field.read(text)


@lru_cache(maxsize=16)
def _fair(first: int, second: int) -> Dice:
    return Dice(Die.fair(first), Die.fair(second))


def die_fields(game: str) -> tuple[Field[Die], Field[Die]]:
    return (f.RED, f.BLUE) if game == f.DUEL else (f.FIRST, f.SECOND)


def title(game: str) -> str:
    named = STRATEGIES.get(game) or CATALOGUE.get(game)
    return named.title if named else {f.DUEL: "The duel", f.OWN: "Your own bet"}[game]


def loading(dice: Dice, game: str = "pass", unlock: bool = False) -> dict[str, str]:
    """The changes that put these dice in force."""
    changes = {} if game == f.DUEL else {field.name: "" for field in (*f.MODELS, f.ESTIMATE)}
    if not dice.independent:
        field = f.TOTALS if dice.faces is None else f.PAIRS
        return changes | {field.name: field.write(dice)}
    for die_field, die in zip(die_fields(game), (dice.first, dice.second), strict=True):
        changes[die_field.name] = die_field.write(die)
        if spots := f.SPOTS.get(die_field):
            changes[spots.name] = spots.write(die.faces)
        if unlock:
            changes[f.LOCKS[die_field].name] = ""
    return changes
