"""What a par sheet is asked: how far the dice may be off, the edge to tune to, and the pays to leave alone."""

from fractions import Fraction

from engine.inputs import between

from ...scenario import field

MAX_TARGET = 10**6


def _percent(value: str, what: str, low: int, high: int) -> Fraction:
    return between(value.strip().removesuffix("%"), what, low, high)


TOLERANCE = field.optional("tolerance", lambda it: _percent(it, "The tolerance, in points,", 0, 100), default="0.5")
"""In percentage points, on the chance of each face."""
TARGET = field.optional("target_edge", lambda it: _percent(it, "The target", -MAX_TARGET, MAX_TARGET))
"""In percent, or in money for a game with no stake to measure it against."""
HELD = field.names("held", "", 0, 40)
FIELDS = (TOLERANCE, TARGET, HELD)
