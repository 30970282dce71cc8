"""Logs of real rolls: reading them, judging the dice, and what they say about the bets."""

from . import sequential
from .files import MAX_BYTES
from .judging import Fairness, Fit, fairness
from .log import KINDS, LAYOUTS, MAX_FACE, ZEROS, AmbiguousLogError, RollLog, listing, written
from .posterior import MODELS, PRIOR, SURE, Estimate, estimates, fits_craps, posterior, read_prior
from .reading import OVERRULES, Alternative, alternatives, read_rolls
from .serial import Serial

__all__ = [
    "KINDS",
    "LAYOUTS",
    "MAX_BYTES",
    "MAX_FACE",
    "MODELS",
    "OVERRULES",
    "PRIOR",
    "SURE",
    "ZEROS",
    "Alternative",
    "AmbiguousLogError",
    "Estimate",
    "Fairness",
    "Fit",
    "RollLog",
    "Serial",
    "alternatives",
    "estimates",
    "fairness",
    "fits_craps",
    "listing",
    "posterior",
    "read_prior",
    "read_rolls",
    "sequential",
    "written",
]
