"""One game, played with seeded rolls and the best strategy, line by line."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..dice import Dice
from ..inputs import as_int
from ..rule import Cash, Choice, Result, Throw
from ..solver import best_strategy, build_chain
from .budget import Budget
from .closures import Slots
from .game import Game
from .machine import State
from .program import CASH, PLACE
from .situation import options
from .values import NamedDie, Unbound, freeze, shown

MAX_MOMENTS = 1500
MAX_SHOWN = 60


class Moment(NamedTuple):
    """The table just after a line has run, or has rolled or chosen."""

    line: int
    variables: dict[str, str]
    gain: Cash
    rolls: int
    thrown: tuple[tuple[int, int], ...] = ()
    """The place and the face of each die just rolled. Where only totals are known, it is (-1, the total)."""
    chosen: str | None = None
    ending: tuple[Result, str] | None = None


def play(game: Game, dice: Dice, seed: int, moments: int = MAX_MOMENTS) -> list[Moment]:
    """The last moment has the ending, unless the game outlasts so many moments."""
    policy = {}
    if build_chain(game, dice).has_choices:  # which also refuses a script that could go wrong
        policy = {decision.state: decision.chosen for decision in best_strategy(game, dice)}
    table = _Table(game, dice, random.Random(as_int(seed, "The seed", 0, 2**128)), policy)
    declaring = {step.at.line for step in game.machine.program.steps if getattr(step.value, "name", "") == "die"}
    told = (it for it in table.moments() if it.line not in declaring or it.thrown or it.ending)
    return list(islice(told, moments))


class _Table:
    def __init__(self, game: Game, dice: Dice, source: random.Random, policy: dict[Any, int]) -> None:
        self.machine, self.dice, self.random, self.policy = game.machine, dice, source, policy
        self.slots: Slots = game.machine.blank()
        self.given: dict[int, None] = {}
        """The slots of the variables that have been set, in the order of their first setting."""
        self.rolls = 0

    def moments(self) -> Iterator[Moment]:
        machine, slots, budget = self.machine, self.slots, Budget()
        steps, place = machine.program.steps, machine.entry
        while True:
            while place >= 0:
                slot, value, yes, no, _ = machine.code[place]
                here, result, place = place, value(slots), yes
                budget.refill(steps[here].at)
                if slot < 0:
                    place = yes if result else no
                else:
                    self._set(slot, result)
                after = ~place if place < 0 else place
                if steps[after].at.line != steps[here].at.line:
                    yield self._moment(here, after)
            here = slots[PLACE] = ~place
            stop = machine.stops[here]
            if stop.step.kind == "end":
                outcome, name, cash = stop.read(slots)
                slots[CASH] += cash
                yield self._moment(here, here)._replace(ending=(outcome, str(name)))
                return
            yield self._pause(freeze(stop.read(slots), machine.typed))
            place = stop.resume

    def _set(self, slot: int, value: Any) -> None:
        self.slots[slot] = value
        if self.machine.program.slots[slot].variable:
            self.given[slot] = None

    def _pause(self, state: State) -> Moment:
        machine, place = self.machine, state[0]
        wait, target = machine.waits_for(state), machine.stops[place].step.slot
        if isinstance(wait, Choice):
            chosen = self.policy[state] if len(wait.options) > 1 else 0
            self.slots[target] = chosen
            return self._moment(place, place)._replace(chosen=options(machine, state)[chosen])
        thrown = self._throw(wait)
        faces = [face for _, face in thrown]
        if thrown[0][0] < 0:
            self.slots[target] = machine.outcome(wait, faces[0])
        else:
            self.slots[target] = (
                faces[0] if len(faces) == 1 else tuple(sorted(faces) if wait.seen == "sorted" else faces)
            )
        self.rolls += 1
        return self._moment(place, place)._replace(thrown=thrown)

    def _throw(self, throw: Throw) -> tuple[tuple[int, int], ...]:
        if throw.dice is not None:
            dice = list(self.dice)
            return tuple((at, self.random.choices(dice[at].faces, dice[at].weights)[0]) for at in throw.dice)
        if self.dice.faces is None:
            return ((-1, self.random.choices(self.dice.cell_totals, self.dice.weights)[0]),)
        return tuple(enumerate(self.random.choices(self.dice.pairs, self.dice.weights)[0]))

    def _moment(self, place: int, after: int) -> Moment:
        """A function's or a comprehension's variable is shown only while it matters."""
        program, live = self.machine.program, self.machine.live[place] | self.machine.live[after]
        variables = {}
        for slot in self.given:
            name, value = program.slots[slot].name, self.slots[slot]
            declared = value is Unbound or (type(value) is NamedDie and value.name == name)
            if not declared and (program.variables.get(name) == slot or live >> slot & 1):
                text = shown(value)
                variables[name] = text if len(text) <= MAX_SHOWN else text[: MAX_SHOWN - 1] + "…"
        return Moment(program.steps[place].at.line, variables, self.slots[CASH], self.rolls)
