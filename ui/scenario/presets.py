"""Dice to start from."""

from fractions import Fraction
from typing import NamedTuple

from engine import Dice, Die
from engine.games import crooked
from engine.games.puzzle import RIGGED

from . import fields as f
from .scenario import Scenario, loading

FLATS = {"Six-ace flats": 1, "Two-five flats": 2, "Three-four flats": 3}
WEAKEST, USUAL, STRONGEST = Fraction("1.01"), Fraction(2), Fraction(100)


class Preset(NamedTuple):
    about: str
    changes: dict[str, str]

    def in_force(self, scenario: Scenario) -> bool:
        return (
            scenario.changed(self.changes).craps == scenario.craps
            and scenario.changed(self.changes).duel == scenario.duel
        )


def _preset(about: str, dice: Dice, game: str = "pass") -> Preset:
    return Preset(about, loading(dice, game, unlock=True))


def flats_strength(scenario: Scenario) -> Fraction:
    """The strength of the flats in force, or the usual one."""
    die = scenario[f.FIRST]
    strength = Fraction(max(die.weights), min(die.weights) or 1)
    if WEAKEST <= strength <= STRONGEST and any(die == crooked.flat(face, strength) for face in FLATS.values()):
        return strength
    return USUAL


def craps_presets(strength: Fraction = USUAL) -> dict[str, Preset]:
    flats = {
        name: _preset(
            f"Shaved so that {face} and {7 - face} each come {float(strength):g} times as often as any other face.",
            Dice(crooked.flat(face, strength), crooked.flat(face, strength)),
        )
        for name, face in FLATS.items()
    }
    return {
        "Fair dice": _preset("Every face has exactly one chance in six.", Dice.fair()),
        **flats,
        "Tops": _preset("Only 1, 3 and 5 on both dice, so a 7 never comes.", Dice(crooked.TOPS, crooked.TOPS)),
        "Always 7 or 11": _preset("One die is all 5s; the other has only 2s and 6s.", crooked.ALWAYS_7_OR_11),
        "One die always 5": _preset("The shooter's rigged die, beside a fair one.", RIGGED),
        "Sicherman's dice": _preset("Other spots, with the totals of fair dice but other hardways.", crooked.SICHERMAN),
        "Wolf's dice": _preset("Rudolf Wolf's real dice, from 20,000 throws, taken as independent.", crooked.WOLF),
        "Rare sevens": _preset(
            "Low faces 1,000 times as likely as high ones: games outlast the DP's cut-off.",
            Dice(*[Die([1000, 1000, 1000, 1, 1, 1])] * 2),
        ),
        "Dice setter": Preset("Each die is fair, but the pair avoids the 7.", {f.SEVENS.name: "7"}),
    }


DUEL_PRESETS = {
    name: _preset(about, dice, f.DUEL)
    for name, about, dice in [
        ("Fair four-sided", "Two fair dice, as in the original puzzle.", Dice.fair(4)),
        ("Fair six-sided", "Ties are rarer and gaps are wider.", Dice.fair(6)),
        ("Fair twenty-sided", "Long games, and large wins.", Dice.fair(20)),
        ("Blue's day", "Red leans low and blue leans high.", Dice(Die([4, 3, 2, 1]), Die([1, 2, 3, 4]))),
        ("No ties", "Red is odd and blue is even.", Dice(Die([1, 0, 1, 0]), Die([0, 1, 0, 1]))),
    ]
}
