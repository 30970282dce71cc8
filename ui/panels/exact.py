"""Exact fractions, which are worked out on release and never during a drag."""

from fractions import Fraction

import streamlit as st

from engine import Dice, solve
from engine.rule import Rule
from engine.solver.chain import build_chain

from .. import formats
from ..widgets import components, messages
from ..widgets.jobs import job

SHOWN_DIGITS = 40
QUICK_STATES = 2000


def exact_fractions(rule: Rule, dice: Dice, **labels: str) -> None:
    """Each keyword is a field of the odds, with its label."""
    with components.settled("fractions"), messages.explained():
        quick = len(build_chain(rule, dice).states) <= QUICK_STATES
        ask = "" if quick else "Work out the exact fraction"
        if not (odds := job("exact", (rule, dice), "Dividing", lambda _: solve(rule, dice, exact=True), ask)):
            return
        values: dict[str, Fraction] = {label: getattr(odds, name) for name, label in labels.items()}
        shown = {label: formats.fraction(value, SHOWN_DIGITS) for label, value in values.items()}
        st.markdown("  \n".join(f"{label}: exactly **{text.replace('-', '−')}**" for label, text in shown.items()))
        whole = "".join(f"{label}: {formats.fraction(value)}\n" for label, value in values.items())
        if any(text not in whole for text in shown.values()):
            st.download_button("Every digit", whole, "exact.txt", on_click="ignore")
