"""Loading the dice from a click on the what-if map."""

from engine import InputError
from engine.explore.sweeps import dice_on_map

from ..scenario import fields as f
from ..scenario.scenario import loading
from . import session


def load_point(x: float, y: float) -> None:
    """A click on the map, in percent."""
    scenario = session.scenario()
    game = scenario[f.BET]
    try:
        dice = dice_on_map(scenario.dice(game), {scenario[f.X]: x / 100, scenario[f.Y]: y / 100}, scenario.locked(game))
    except InputError as error:
        session.refuse("map", str(error))
    else:
        session.change(loading(dice, game))
