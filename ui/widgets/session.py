"""One user's scenario, kept in step with the URL."""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from engine import InputError

from ..scenario.scenario import Changes, Scenario


@dataclass
class Session:
    scenario: Scenario = field(default_factory=Scenario)
    name: str = field(default_factory=lambda: uuid4().hex)
    revision: int = 0
    ack: str = ""
    """The last commit taken from the browser."""
    history_step: float | None = None
    """The last step back or forward taken from the browser."""
    problem: tuple[str, str] | None = None
    """The control whose input was refused, and why."""
    link_problems: list[str] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)
    """The key of the widget that now stands for each control."""
    callbacks: dict[str, Callable[[], None]] = field(default_factory=dict)
    """By widget key; each does nothing unless its widget has news."""
    link: dict[str, str] | None = None
    """The link that the scenario came from. It stays in the address bar, as written, until something is changed."""


def current() -> Session:
    return st.session_state.setdefault("lab", Session())


def scenario() -> Scenario:
    return current().scenario


def change(changes: Changes, control: str = "") -> None:
    """For callbacks. Refused input leaves the last good scenario, and a message at the control."""
    session = current()
    session.revision += 1
    try:
        session.scenario = session.scenario.changed(changes)
    except InputError as error:
        refuse(control, str(error))
        return
    session.problem, session.link, session.link_problems = None, None, []


def refuse(control: str, why: str) -> None:
    current().problem = control, why


def follow(query: dict[str, str]) -> None:
    """Take the whole scenario from a link."""
    session = current()
    session.scenario, session.link_problems = session.scenario.salvaged(query)
    session.problem, session.link = None, query
    session.revision += 1


def surely(key: str, callback: Callable[[], None]) -> Callable[[], None]:
    """Also call this as each run begins: a newer request can cut a callback short, and Streamlit will not repeat it."""
    current().callbacks[key] = callback
    return callback


def begin() -> None:
    """Read the URL on a visit's first run, and keep it written after that.

    A later run's URL is no guide: it is empty after a move between pages, and out of date if the browser asked for
    the run before it heard of the last change. The hub reports Back and Forward.
    """
    session, url = current(), st.query_params.to_dict()
    if not session.revision:
        follow(url)
    session.callbacks = {key: it for key, it in session.callbacks.copy().items() if key in st.session_state}
    for callback in list(session.callbacks.values()):
        callback()
    if url != session.link:
        st.query_params.from_dict(session.scenario.query)


def link() -> str:
    query = urlencode(scenario().query, safe=",/")
    return f"{st.context.url or ''}{'?' if query else ''}{query}"
