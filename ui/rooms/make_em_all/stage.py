"""What the three views share: the bet, its dice, and the current game."""

from functools import lru_cache
from typing import NamedTuple

from engine import Collect, Dice, Roll
from engine.collecting import Exit, Floats, Lattice, Position, lattice, path, position_after
from engine.games import Priced

from ...figures import Numbers
from ...scenario import Scenario
from ..common import SEED
from . import fields as f
from .naming import times_of

_path = lru_cache(maxsize=16)(path)


@lru_cache(maxsize=8)
def _values(game: Collect, dice: Dice) -> Floats:
    return lattice(game).values(dice)


class Stage(NamedTuple):
    rule: Priced
    game: Collect
    dice: Dice
    ghost: Dice
    path: list[Position]
    """The current game's first position, and the one after each roll."""
    rolls: tuple[Roll, ...]
    seed: int
    deal: int

    @property
    def here(self) -> Position:
        return self.path[-1]

    @property
    def states(self) -> Lattice:
        return lattice(self.game)

    @property
    def values(self) -> Floats:
        """The chance of winning from each state."""
        return _values(self.game, self.dice)

    @property
    def ghost_values(self) -> Floats:
        return _values(self.game, self.ghost)

    @property
    def visited(self) -> list[int]:
        return [self.states.number(position) for position in self.path]

    @property
    def replay(self) -> Numbers:
        """What tells a painter that there are new rolls to show."""
        return {"game": str(hash((self.game, self.seed, self.deal))), "rolls": len(self.rolls)}

    def exits(self, state: int) -> list[Exit]:
        return self.states.exits(self.dice, self.values, state) if state < self.states.size else []

    def wanted(self, position: Position) -> list[str]:
        """Each total that is missing, such as "6" or "8 × 2"."""
        pairs = zip(self.game.needs, position.missing, strict=True)
        return [times_of(total, left) for total, left in pairs if left]


def on_stage(scenario: Scenario) -> Stage:
    name = scenario[f.COLLECT]
    rule = scenario.rule(name)
    assert isinstance(rule, Priced)
    game = rule.game
    assert isinstance(game, Collect)
    positions = _path(game, position_after(game, scenario[f.MARKED]), scenario[f.THROWN])
    rolls = scenario[f.THROWN][: len(positions) - 1]
    dice, ghost = scenario.dice(name), scenario.ghost_dice(name)
    return Stage(rule, game, dice, ghost, positions, rolls, scenario[SEED], scenario[f.DEAL])
