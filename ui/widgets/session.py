"""One user's scenario, kept in step with the URL."""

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
    problem: tuple[str, str] | None = None
    """The control whose input was refused, and why."""
    link_problems: list[str] = field(default_factory=list)
    shown: dict[str, object] = field(default_factory=dict)
    """What each control was last set to."""
    url: dict[str, str] = field(default_factory=dict)
    edited: bool = False


def current() -> Session:
    return st.session_state.setdefault("lab", Session())


def scenario() -> Scenario:
    return current().scenario


def change(changes: Changes, control: str = "") -> None:
    """For callbacks. Refused input leaves the last good scenario, and a message at the control."""
    session = current()
    session.edited = True
    session.revision += 1
    try:
        session.scenario = session.scenario.changed(changes)
    except InputError as error:
        refuse(control, str(error))
        return
    if session.problem:
        session.shown.pop(session.problem[0], None)
    session.problem, session.link_problems = None, []


def refuse(control: str, why: str) -> None:
    current().problem = control, why


def begin() -> None:
    """Take the scenario from a new URL; otherwise write it there. Moving between pages empties the URL."""
    session, url = current(), st.query_params.to_dict()
    if url and url != session.url and not session.edited:
        session.scenario, session.link_problems = session.scenario.salvaged(url)
        session.revision += 1
    elif url != session.scenario.query and (session.edited or not url):
        url = session.scenario.query
        st.query_params.from_dict(url)
    session.url, session.edited = url, False


def link() -> str:
    query = urlencode(scenario().query, safe=",/")
    return f"{st.context.url or ''}{'?' if query else ''}{query}"
