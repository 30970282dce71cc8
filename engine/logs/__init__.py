"""Logs of real rolls: reading them, judging the dice, and what they say about the bets."""

from .judging import Fairness, Fit, fairness
from .log import KINDS, LAYOUTS, MAX_FACE, AmbiguousLogError, RollLog
from .posterior import MODELS, PRIOR, SURE, Estimate, estimates, posterior, read_prior
from .reading import read_rolls, written
from .sources import MAX_BYTES

__all__ = [
    "KINDS",
    "LAYOUTS",
    "MAX_BYTES",
    "MAX_FACE",
    "MODELS",
    "PRIOR",
    "SURE",
    "AmbiguousLogError",
    "Estimate",
    "Fairness",
    "Fit",
    "RollLog",
    "estimates",
    "fairness",
    "posterior",
    "read_prior",
    "read_rolls",
    "written",
]
