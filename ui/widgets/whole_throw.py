"""Dice that face sliders cannot express: a table of pairs, a rolls-per-seven ratio, or totals alone."""

from typing import Any

import streamlit as st

from ..scenario import fields as f
from ..scenario.text import items, joined
from . import components, controls, session

SLIDERS = {field.name: "" for field in f.MODELS}
FACES = [str(face) for face in range(1, 7)]


def offer() -> None:
    dice = session.scenario().craps
    ordinary = dice.faces == (tuple(range(1, 7)),) * 2
    with st.expander("Correlated dice"):
        st.caption("A dice setter claims that each die is fair but the pair is not. These models replace the sliders.")
        with st.container(horizontal=True, gap="xsmall"):
            controls.button("Rolls per seven", {f.SEVENS.name: session.scenario().text(f.SEVENS) or "7"})
            controls.button("Table of pairs", {f.PAIRS.name: joined(dice.weights if ordinary else [1] * 36)})


def in_force() -> None:
    scenario = session.scenario()
    with st.container(border=True, gap="xsmall"):
        if scenario[f.SEVENS]:
            st.markdown("**In force: rolls per seven**")
            st.caption(
                "Each die is fair. The six ways to a 7 are scaled together, and the other 30 pairs in proportion."
            )
            components.dial(f.SEVENS, "Rolls per seven", low=2, high=12, fair=6, step=0.01)
            controls.text(f.SEVENS, "Exactly (fair dice: 6)", width="stretch")
        elif scenario[f.PAIRS]:
            st.markdown("**In force: a table of pairs**")
            st.caption("The weight of each pair, with the first die by row.")
            _table(items(scenario.text(f.PAIRS)))
        else:
            st.markdown("**In force: totals only**")
            st.caption("The faces are unknown, so bets that need them have no answer.")
            controls.text(f.TOTALS, "Weights of 2 to 12", width="stretch")
        controls.problems_of(f.MODELS)
        controls.button("Back to the sliders", SLIDERS, type="primary")


def _table(weights: list[str]) -> None:
    key = f"pairs-{hash(tuple(weights))}"

    def take(edits: dict[str, Any]) -> None:
        edited = list(weights)
        for row, cells in edits["edited_rows"].items():
            for face, weight in cells.items():
                edited[6 * int(row) + FACES.index(face)] = weight or "0"
        session.change({f.PAIRS.name: ";".join(edited)}, f.PAIRS.name)

    st.data_editor(
        {face: dict(zip(FACES, weights[column::6], strict=True)) for column, face in enumerate(FACES)},
        column_config={
            "_index": st.column_config.TextColumn("", width=28, disabled=True),
            **{face: st.column_config.TextColumn(width=44) for face in FACES},
        },
        key=key,
        on_change=controls.on_edit(key, {"edited_rows": {}, "added_rows": [], "deleted_rows": []}, take),
    )
