"""Craps dice to start from."""

from fractions import Fraction

from engine import Dice, Die
from engine.games import ALWAYS_7_OR_11, SICHERMAN, TOPS, WOLF, flat, set_dice

from ...scenario import Preset

FLATS = {"Six-ace flats": 1, "Two-five flats": 2, "Three-four flats": 3}
WEAKEST, USUAL, STRONGEST = Fraction("1.01"), Fraction(2), Fraction(100)


def flats_strength(die: Die) -> Fraction:
    """The strength of this die if it is a flat, or else the usual one."""
    strength = Fraction(max(die.weights), min(die.weights) or 1)
    if WEAKEST <= strength <= STRONGEST and any(die == flat(face, strength) for face in FLATS.values()):
        return strength
    return USUAL


def flats(name: str, strength: Fraction) -> Preset:
    face = FLATS[name]
    about = f"Shaved so that {face} and {7 - face} each come {float(strength):g} times as often as any other face."
    return Preset(about, Dice(flat(face, strength), flat(face, strength)))


def craps_presets(first: Die) -> dict[str, Preset]:
    """The flats keep the strength of the first die, if it is one."""
    low = Die([1000, 1000, 1000, 1, 1, 1])
    return {
        "Fair dice": Preset("Every face has exactly one chance in six.", Dice.fair()),
        **{name: flats(name, flats_strength(first)) for name in FLATS},
        "Tops": Preset("Only 1, 3 and 5 on both dice, so a 7 never comes.", Dice(TOPS, TOPS)),
        "Always 7 or 11": Preset("One die is all 5s; the other has only 2s and 6s.", ALWAYS_7_OR_11),
        "One die always 5": Preset("The shooter's rigged die, beside a fair one.", Dice(Die.always(5), Die.fair())),
        "Sicherman's dice": Preset("Other spots, with the totals of fair dice but other hardways.", SICHERMAN),
        "Wolf's dice": Preset("Rudolf Wolf's real dice, from 20,000 throws, taken as independent.", WOLF),
        "Rare sevens": Preset(
            "Low faces 1,000 times as likely as high ones: games outlast the DP's cut-off.", Dice(low, low)
        ),
        "Dice setter": Preset("Each die is fair, but the pair avoids the 7.", set_dice(7), {"sevens": "7"}),
    }
