"""The limits on work."""

import time

from ..progress import checkpoint
from .errors import ScriptError, Span

MAX_STEPS = 1_000_000
MAX_SECONDS = 5
STRIDE = 500
"""Steps between looks at the limits. A step is one operation."""


class OutOfTimeError(ScriptError):
    """Working the game out takes too long, though no single turn does."""


class Budget:
    """The work that one job may do. Operations differ too much in cost to be only counted, so there is a clock too."""

    def __init__(self) -> None:
        self.fuel = STRIDE
        self._deadline = time.thread_time() + MAX_SECONDS

    def refill(self, at: Span, strides: int = 0) -> int:
        """`strides` counts the refills since the last roll or choice."""
        checkpoint()
        if strides * STRIDE > MAX_STEPS:
            problem = f"The script takes over {MAX_STEPS:,} steps here without a roll, which is the limit."
            raise ScriptError(at, problem, "Does this loop ever end? Roll inside it, or change what it tests.")
        if time.thread_time() > self._deadline:
            problem = f"The game takes over {MAX_SECONDS} seconds to work out, which is the limit."
            raise OutOfTimeError(at, problem, "Make it remember less, or do less between rolls.")
        return STRIDE
