"""The par sheet on the page."""

import streamlit as st

from engine import InputError
from engine.solver import build_chain

from ...scenario import Changes, Scenario
from ...widgets import components, controls
from ..common.checks import exact_fractions
from . import figures, files
from .fields import HELD, TARGET, TOLERANCE
from .pays import pay_labels
from .tiers import sheets
from .words import in_percent

QUICK_STATES = 2000  # a larger game's exact fractions wait to be asked for


def _links(scenario: Scenario, game: str) -> list[controls.Control]:
    entry = scenario.entry(game)
    chosen = {entry.chosen_by: game} if entry.chosen_by else {}
    return [
        *([] if entry.page in ("table", "bankroll") else [controls.link("How it works", entry.page, chosen)]),
        controls.link("What if", "what-if"),
        controls.link(
            "Compose it, or play a night" if entry.page == "bankroll" else "Play a night", "bankroll", {"play": game}
        ),
    ]


def par_sheet(scenario: Scenario, game: str, alone: Changes) -> None:
    """`alone` opens the view in which it has the page to itself."""
    components.show(figures.TIERS)
    try:
        sheet, pays = sheets(scenario, game)[0], pay_labels(scenario, game)
    except InputError:  # the figure above gives the reason
        controls.row("par-links", *_links(scenario, game))
        return
    target = "Tune to an edge of (%)" if sheet.wagered else "Tune to a house gain of"
    holding = len(pays) > 1 or scenario[HELD]
    with st.container(key="par-tools"):
        controls.row(
            "par-tuning",
            controls.text(TARGET, target, placeholder="such as 5", width=5.2, inline=True, disabled=not pays),
            controls.several(HELD, "Hold", pays, max(1, len(pays)), inline=True) if holding else None,
        )
        controls.row(
            "par-files", controls.download("Sheet as CSV", files.CSV), controls.download("Sheet as xlsx", files.XLSX)
        )
        components.widget("par_sheet/print.js", "print-sheet", changes=alone)
        controls.row("par-links", *_links(scenario, game))
    if scenario[TARGET] is not None:
        components.show(figures.TUNED)
    with components.side_by_side("par"):
        components.show(figures.MEASURES)
        with st.container(gap="xsmall"):
            components.show(figures.WORST)
            about = "How far the chance of each face may be from fair, in percentage points"
            controls.row(
                "par-tolerance", controls.text(TOLERANCE, "Tolerance (points)", help=about, width=4, inline=True)
            )
    with st.container(key="par-foot", gap="xsmall"):
        components.show(figures.RESULTS)
        components.show(figures.FURTHER)
    with components.small_print("par-fractions"):
        edge = "The house edge" if in_percent(sheet) else "The house gain per game"
        labels = {"edge": edge} if sheet.pays_on_the_way else {"win": "The win chance", "edge": edge}
        quick = len(build_chain(sheet.rule, sheet.dice).states) <= QUICK_STATES
        exact_fractions(sheet.rule, sheet.dice, quick, **labels)
