"""Loadings that exist outside the laboratory."""

from fractions import Fraction

from ..dice import Dice, Die
from ..inputs import Amount, between

TOPS = Die([1, 0, 1, 0, 1, 0])
ALWAYS_7_OR_11 = Dice(Die.always(5), Die([0, 1, 0, 0, 0, 1]))
SICHERMAN = Dice(Die([1] * 6, faces=[1, 2, 2, 3, 3, 4]), Die([1] * 6, faces=[1, 3, 4, 5, 6, 8]))

WOLF_THROWS = (
    (547, 587, 500, 462, 621, 690),
    (609, 655, 497, 535, 651, 684),
    (514, 540, 468, 438, 587, 629),
    (462, 507, 414, 413, 509, 611),
    (551, 562, 499, 506, 658, 672),
    (563, 598, 519, 487, 609, 646),
)
"""Rudolf Wolf's 20,000 throws of a red die (rows) and a white one, as tabulated by E. T. Jaynes."""
WOLF = Dice(Die(map(sum, WOLF_THROWS)), Die(map(sum, zip(*WOLF_THROWS, strict=True))))

MAX_ROLLS_PER_SEVEN = 1000


def flat(face: int, strength: Amount) -> Die:
    """A die shaved so that `face` and its opposite each come `strength` times as often as any other."""
    weight = between(strength, "The strength", 0, 1000)
    return Die([weight if spot in (face, 7 - face) else 1 for spot in range(1, 7)])


def set_dice(rolls_per_seven: Amount) -> Dice:
    """A setter's claim: one roll in this many is a 7, and the other pairs stay equally likely. Each die is fair."""
    seven = 1 / between(rolls_per_seven, "Rolls per seven", 1, MAX_ROLLS_PER_SEVEN)
    spots = range(1, 7)
    return Dice.from_table([[seven / 6 if a + b == 7 else (1 - seven) / Fraction(30) for b in spots] for a in spots])
