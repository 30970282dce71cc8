"""Long work: it shows progress, can be stopped, and gives way to the sliders."""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from engine.progress import Progress

from ..live import traffic

T = TypeVar("T")

QUIET_SECONDS = 0.3  # work that is done sooner shows no bar
JUST_NOW = object()


def job(name: str, inputs: object, label: str, work: Callable[[Progress], T], on_request: str = "") -> T | None:
    """The result for these inputs, or None if it is not wanted yet. Each job keeps only its latest result."""
    results, stopped = (st.session_state.setdefault(part, {}) for part in ("job-results", "job-stopped"))
    place = st.empty()
    if stopped.get(name) is JUST_NOW:  # the inputs may have changed since the button was drawn
        stopped[name] = inputs
    if name in results and results[name][0] == inputs:
        return results[name][1]
    asked = on_request or (f"Stopped. Start again: {label.lower()}" if stopped.get(name) == inputs else "")
    if asked and not place.button(asked, key=f"start-{name}"):
        return None
    stopped.pop(name, None)
    bar, shown_at = None, time.monotonic() + QUIET_SECONDS

    def progress(share: float) -> None:
        nonlocal bar, shown_at
        traffic.give_way()
        if time.monotonic() < shown_at:
            return
        if bar is None:
            with place.container(horizontal=True, vertical_alignment="center"):
                bar = st.empty()
                st.button("Stop", key=f"stop-{name}", on_click=stopped.__setitem__, args=(name, JUST_NOW))
        bar.progress(min(1.0, share), f"{label}…")  # Streamlit interrupts here if the user has moved on
        shown_at = time.monotonic() + 0.1

    try:
        results[name] = inputs, work(progress)
    finally:
        place.empty()
    return results[name][1]
