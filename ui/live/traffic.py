"""Lets long work step aside while somebody is dragging."""

import time

_last_frame = 0.0


def seen() -> None:
    global _last_frame
    _last_frame = time.monotonic()


def give_way() -> None:
    """Pause until the frames stop, for a second at most, so that the work still gets done."""
    deadline = time.monotonic() + 1
    while _last_frame + 0.15 > time.monotonic() < deadline:
        time.sleep(0.05)
