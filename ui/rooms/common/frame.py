"""The shape of every page: a question and its answer, the dice beside them, and the rest beneath."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from ...figures import Figure
from ...widgets import components, messages, session
from . import dice_panel


def frame(question: str, headline: Figure | None, games: Iterable[str] = ("pass",)) -> Any:
    """Returns the container for the rest. With no games there are no dice, and the page has the whole width."""
    played = list(games)
    with st.container(key="frame", gap="xsmall"):
        with st.container(key="question", gap=None):
            components.widget("question", "heading", text=question)
        with st.container(key="answer", gap=None):
            if headline:
                components.show(headline)
        side, body = st.container(key="dice", gap="xsmall") if played else st.empty(), st.container(key="body")
    if played:
        with side, messages.explained():
            dice_panel.panel(session.scenario(), played)
    return body
