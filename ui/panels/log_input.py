"""Real dice: getting a log in, showing how it was read, and letting the user overrule that."""

from typing import Any

import streamlit as st

from engine import InputError, read_rolls
from engine.games.crooked import WOLF_THROWS
from engine.logs.log import KINDS, LAYOUTS, MAX_FACE, AmbiguousLogError, RollLog
from engine.logs.reading import written

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario
from ..views.markup import table, tag
from ..widgets import components, controls, messages
from ..widgets.jobs import job
from . import plots

WOLF = formats.as_csv(["red/white", *"123456"], ([red, *row] for red, row in enumerate(WOLF_THROWS, 1)))
SKIPPED_SHOWN = 200


def _take(data: bytes | str | None) -> None:
    """The log is kept apart from its widgets, so that it outlives a visit to another page."""
    st.session_state["log-data"], st.session_state["log-options"] = data, {}


def _paste(text: str) -> None:
    st.session_state["log-pasted"] = text
    _take(text)


def _overrule(options: dict[str, Any]) -> None:
    st.session_state["log-options"] = st.session_state["log-options"] | options


def from_file() -> RollLog | None:
    state, data = st.session_state, st.session_state.get("log-data")
    with st.container(key="pair-log"):
        hint = "3-4 2-6 5-5 …\nor columns of dice, totals, one die's faces, a tally or a 6×6 table"
        pasted = state.get("log-pasted", "")
        controls.showing(st.text_area, "pasted", pasted, _paste, "Paste rolls", placeholder=hint, height=120)
        with st.container(gap="xsmall"):
            st.file_uploader(
                "Or upload CSV, TSV, text or xlsx",
                key="upload",
                on_change=controls.on_edit("upload", None, lambda file: _take(file and file.getvalue())),
            )
            st.button("Try Wolf's 20,000 throws", on_click=_paste, args=(WOLF,))
    if data == WOLF:
        st.caption(
            "Rudolf Wolf's nineteenth-century throws of a red die and a white one, as tabulated by E. T. Jaynes."
        )
    if not data:
        return None
    options, log = state["log-options"], None
    try:
        with st.spinner("Reading…"):
            log = job("read", (data, options), "Reading", lambda _: read_rolls(data, **options))
    except AmbiguousLogError as doubt:
        st.warning(messages.literal(doubt))
        with controls.row():
            for at, (label, choice) in enumerate(doubt.choices.items()):
                st.button(messages.literal(label), key=f"reading-{at}", on_click=_overrule, args=(choice,))
    except InputError as error:
        messages.error(error)
    if log:
        _reading(log)
    _options(options)
    return log


def _reading(log: RollLog) -> None:
    first = f" First rolls: {', '.join(map(written, log.first_rolls))}." if log.first_rolls else ""
    components.still(tag("p.note", tag("b", f"{log.count:,} {log.kind}"), f", read as {log.reading}.{first}"))
    for notice in log.notices:
        st.info(messages.literal(notice))
    if log.skipped:
        with st.expander(f"Skipped: {len(log.skipped):,}", expanded=len(log.skipped) <= 5):
            components.still(table(("Line", "Text", "Reason"), log.skipped[:SKIPPED_SHOWN], "words"))
            plots.download(f"All {len(log.skipped):,} as CSV", "skipped", ("line", "text", "reason"), log.skipped)


def _options(options: dict[str, Any]) -> None:
    def pick(name: str, label: str, choices: dict[Any, str]) -> None:
        chosen = {text: value for value, text in choices.items()}
        controls.showing(
            st.selectbox,
            f"log-{name}",
            choices.get(options.get(name), "as found"),
            lambda text: _overrule({name: chosen.get(text)}),
            label,
            ["as found", *chosen],
            width=140,
        )

    def take_columns(text: str) -> None:
        _overrule({"columns": [name for name in text.split(",") if name.strip()] or None})

    with st.expander("Read it differently"), controls.row():
        pick("kind", "The rolls are", {kind: kind for kind in KINDS})
        pick("layout", "Laid out as", {layout: layout for layout in LAYOUTS})
        pick("sides", "Sides", {sides: str(sides) for sides in range(2, MAX_FACE + 1)})
        pick("unordered", "Pairs are", {False: "in die order", True: "sorted by size"})
        columns = ",".join(map(str, options.get("columns") or ()))
        controls.showing(
            st.text_input, "log-columns", columns, take_columns, "Columns", placeholder="names or numbers", width=170
        )
        st.button("Start over", on_click=_take, args=(st.session_state["log-data"],))


def from_taps(scenario: Scenario) -> RollLog | None:
    components.live("pad")
    throws, header = scenario[f.TAPPED], ("die1", "die2")
    if not throws:
        return None
    with controls.row():
        plots.download("Download the rolls", "rolls", header, throws)
        with st.popover("Clear"):
            controls.button(f"Forget all {len(throws):,} throws", {f.TAPPED.name: ""})
    return read_rolls(formats.as_csv(header, throws), kind="pairs", layout="rows", columns=header, sides=6)
