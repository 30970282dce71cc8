"""A script as a game that the solver takes."""

from collections.abc import Callable, Sequence
from typing import Any

from ..dice import Dice
from ..inputs import InputError, quoted
from ..rule import Cash, End, Throw
from .budget import Budget
from .machine import Machine, State
from .source import Source
from .statements import lower
from .walk import OPENING, Wait, Walk, Walker

UNTITLED = "Your game"
MAX_TITLE = 200


class Game:
    """A dice game, from the text of a script. See docs/scripts.md.

    Its form and its opening are checked at once. What can go wrong after a roll is found when it is first solved.
    """

    def __init__(self, source: str) -> None:
        if not isinstance(source, str):
            raise InputError(f"A game is made from the text of a script, not from {quoted(source)}.")
        parsed = Source(source)
        program = lower(parsed)
        self.source = source
        self.title = parsed.first_line_of_docstring()[:MAX_TITLE] or UNTITLED
        self.machine = Machine(program)
        [self._opening] = self.machine.successors(OPENING, [((), self.machine.entry)], Budget())
        paid, first = self._opening
        self.start = OPENING if paid or isinstance(first[0], str) else first
        self.names = tuple(die.name for die in program.declared)
        """The variables of the declared dice. There are none if the script throws the two craps dice."""
        self.dice = Dice(*filter(None, program.declared.values())) if self.names else Dice.fair()
        self.pays = program.pays
        self.chooses = any(step.kind == "choose" for step in program.steps)
        self.staked = program.loses and not program.pays
        """Whether it reads as a bet of 1: it can be lost, and nothing changes hands before the end."""
        self.about_gain = program.pays or self.chooses
        """Whether the script has `pay` or `choose`, so that its mean gain says more than its chance of a win."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and other.source == self.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __repr__(self) -> str:
        return f"<Game {self.title!r}>"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Game, (self.source,)

    def waits_for(self, state: State, /) -> Wait:
        return self.machine.waits_for(state) if state else None

    def step(self, state: State, answer: Any, /) -> tuple[Cash, Any]:
        cash, after = self._opening
        if wait := self.waits_for(state):
            [(cash, after)] = self.machine.after(state, [self.machine.outcome(wait, answer)])
        ended = type(after[0]) is str
        return (cash + after[2], End(after[1], after[0])) if ended else (cash, after)

    def walk(self, answers: Callable[[Throw], Sequence[Any]]) -> Walk:
        """All the states at once, which is several times quicker than `step` by `step`."""
        return Walker(self.machine, answers).walk(self.start, self._opening)
