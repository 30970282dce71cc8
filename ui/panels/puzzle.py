"""The counter-loading puzzle, told in three clicks."""

import streamlit as st

from engine import Dice
from engine.games.puzzle import RIGGED

from .. import formats
from ..scenario.scenario import loading
from ..views.pass_line import best_reply
from ..widgets import components, controls, session


def _countered(dice: Dice) -> Dice:
    return best_reply(dice.first, dice.second.faces).dice


def story() -> None:
    """The third step is searched for when it is asked for, never stored."""
    dice = session.scenario().craps
    with controls.row():
        for label, step in (("1 · Fair dice", Dice.fair()), ("2 · He rigs one die to show 5", RIGGED)):
            controls.button(label, loading(step, unlock=True), type="primary" if dice == step else "secondary")
        solved = dice.independent and dice.first == RIGGED.first and dice == _countered(RIGGED)
        st.button(
            "3 · You load the other to hurt him most",
            on_click=lambda: session.change(loading(_countered(RIGGED), unlock=True)),
            type="primary" if solved else "secondary",
        )


def reply() -> None:
    dice = session.scenario().craps
    if not dice.independent:
        return
    with components.settled("reply"):
        best = best_reply(dice.first, dice.second.faces)
        if dice != best.dice:
            controls.button("Give up: find the best second die against this first die", loading(best.dice))
            return
        chances = best.dice.second.probabilities
        faces = ", ".join(formats.fraction(p, 20) if best.exact else formats.short(float(p), 6) for p in chances)
        proof = "checked in exact fractions" if best.exact else "to within 10⁻⁹"
        st.markdown(
            f"The optimiser found **({faces})**: " + (f"proven best, {proof}." if best.proven else "the best found.")
        )
