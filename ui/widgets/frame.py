"""The shape of every page: a question and its answer, the dice beside them, and the rest beneath."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from ..scenario import fields as f
from . import components, controls, dice, messages, session


def frame(question: str, headline: str | None, games: Iterable[str] = ("pass",)) -> tuple[Any, Any]:
    """Paints the answer first, then the dice that these games use. Returns the answer's and the body's containers."""
    with st.container(key="frame"):
        top, side = st.container(key="top", gap="xsmall"), st.container(key="dice", gap="xsmall")
        body = st.container(key="body")
    with top:
        st.title(question, anchor=False)
        if headline:
            components.live(headline)
    with side:
        if set(games) - {f.DUEL}:
            dice.craps()
        if f.DUEL in games:
            dice.duel()
    with top:
        for problem in session.current().link_problems[:3]:
            messages.error(problem)
        controls.problem("")
    return top, body


def side_by_side(name: str) -> Any:
    """Two columns where there is room, and one where there is not."""
    return st.container(key=f"pair-{name}")
