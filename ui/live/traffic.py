"""Sharing one interpreter: work that nobody waits for is cancelled, and long work steps aside for a drag."""

import time

QUIET_SECONDS = 0.1  # work that is done sooner never pauses
LONGEST_PAUSE = 0.25


class AbandonedError(Exception):
    """Nobody waits for this work any more."""


class Traffic:
    """When a figure was last asked for."""

    def __init__(self) -> None:
        self._last_request = 0.0

    def seen(self) -> None:
        self._last_request = time.monotonic()

    def give_way(self) -> None:
        """Pause until the requests stop, but not for long, so that the work still gets done."""
        deadline = time.monotonic() + LONGEST_PAUSE
        while self._last_request + 0.05 > time.monotonic() < deadline:
            time.sleep(0.02)


TRAFFIC = Traffic()
"""One for the process, since all its threads share the one interpreter."""


class Work:
    """One request, or one job of a page."""

    def __init__(self) -> None:
        self.abandoned = False
        self._runs_until = time.monotonic() + QUIET_SECONDS

    def checkpoint(self, gives_way: bool = True) -> None:
        if self.abandoned:
            raise AbandonedError
        if gives_way and time.monotonic() > self._runs_until:
            TRAFFIC.give_way()
            self._runs_until = time.monotonic() + 0.005
