"""Reporting on long work."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share of the work that is done. It may raise, to interrupt."""


def part_of(progress: Progress | None, done: int, parts: int) -> Progress | None:
    """The reporter for one of several equal parts, after `done` of them."""
    return None if progress is None else lambda share: progress((done + share) / parts)
