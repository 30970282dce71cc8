"""Editing a bet's house terms."""

from typing import Any

from engine.games.catalogue import CATALOGUE

from ..scenario import fields as f
from . import controls, session

HELP = {
    "Pay table": "Each ending and what it pays to 1, such as 4=24, 5=249.",
    "Odds": "A multiple of the line bet, or 3-4-5. Don't pass lays enough to win that multiple.",
}
PAY_HELP = "So much to 1. You can also write 7:6, 7 to 6, or 31 for 1, which is 30 to 1."


def inputs(game: str) -> list[f.Field[Any]]:
    """The inputs, for a row of controls. Returns their fields, whose problems belong beneath that row."""
    if game not in CATALOGUE:
        field, label = (f.TICKET, "Ticket price") if game == f.DUEL else (f.OWN_PAYS, "Pays (to 1)")
        controls.text(field, label)
        return [field]
    for key, field in f.TERMS[game].items():
        term = CATALOGUE[game].terms[key]
        if term.choices:
            controls.select(field, term.label, {choice: choice for choice in term.choices}, width=130)
        elif term.label in HELP:
            controls.text(field, term.label, 380 if isinstance(term.default, dict) else 130, help=HELP[term.label])
        else:
            controls.text(field, f"{term.label} (to 1)", help=PAY_HELP)
    if session.scenario().terms(game):
        controls.button("Usual terms", {field.name: field.default for field in f.TERMS[game].values()})
    return list(f.TERMS[game].values())
