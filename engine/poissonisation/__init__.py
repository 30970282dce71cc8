"""A collecting bet on exponential clocks."""

from .clocks import Clocks, clocks, integral
from .poisson import poisson, rung

__all__ = ["Clocks", "clocks", "integral", "poisson", "rung"]
