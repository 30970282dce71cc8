"""The script whose answer is on the page: the one typed or, while that is broken, the last good one."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from engine import Dice, Game, InputError
from engine.script import ScriptError

from ... import formats
from ...figures import Numbers
from ...scenario import Scenario
from .entry import GAME, LAST_GOOD, NAME, parsed


class Shown(NamedTuple):
    scenario: Scenario
    game: Game
    stale: bool

    @property
    def dice(self) -> Dice:
        return self.scenario.dice(NAME)

    @property
    def ghost(self) -> Dice:
        return self.scenario.ghost_dice(NAME)


def shown(scenario: Scenario) -> Shown:
    try:
        scenario.rule(NAME)
    except ScriptError as error:
        if not scenario[LAST_GOOD]:
            raise InputError(f"There is no answer until line {error.at.line} is mended.") from None
        return shown(scenario.changed({GAME.name: scenario[LAST_GOOD], LAST_GOOD.name: ""}))._replace(stale=True)
    return Shown(scenario, parsed(scenario[GAME]), stale=False)


def of_script(numbers: Callable[[Shown], Numbers]) -> Callable[[Scenario], Numbers]:
    """A figure's function, whose title or label says so when it is of the last good script."""

    def marked(scenario: Scenario) -> Numbers:
        found = numbers(script := shown(scenario))
        return found | {
            part: f"Stale: {found[part]}" for part in ("title", "label") if script.stale and found.get(part)
        }

    return marked


def money(amount: Fraction | float) -> str:
    return ("+" if amount > 0 else "") + formats.short(float(amount))
