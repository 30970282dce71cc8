"""Every bet on the table, and the par sheet of any game."""

import streamlit as st

from ui.rooms.common import BET
from ui.rooms.common.frame import frame
from ui.rooms.par_sheet.figures import HEADLINE
from ui.rooms.par_sheet.panel import par_sheet
from ui.rooms.table import figures, hand
from ui.rooms.table.board import LISTED
from ui.rooms.table.fields import FIND, MAX_SEARCH, SHOW, SORT, VIEW, VIEWS
from ui.rooms.table.spreadsheet import TABLE_CSV
from ui.widgets import components, controls, session

SHOWN = {name: name.capitalize() for name in SHOW.choices} | {"all": "All bets", "player": "Player gains"}
ORDERS = {name: label for name, (label, _) in figures.ORDERS.items()}
WIDE = 12  # in rem: a wider box takes what is left of the row

scenario = session.scenario()
game = scenario[BET]
view = scenario[VIEW] or ("layout" if game in LISTED else "sheet")
on_layout = view == "layout"

question = "So which bet do I make now?" if on_layout else "What does this game make for the house?"

with frame(question, HEADLINE, [game, "pass"] if on_layout else [game]):
    controls.row(
        "bet",
        controls.switch(VIEW, "View", VIEWS, value=view, bare=True),
        controls.download("The table as CSV", TABLE_CSV) if on_layout else None,
        controls.select(BET, "Bet", controls.games(), width=10 if on_layout else 13),
        *(term | {"width": 0} if term.get("width", 0) > WIDE else term for term in controls.terms(game)),
    )
    if on_layout:
        with st.container(key="layout"):
            components.show(figures.FELT)
            with st.container(key="ranking"):
                components.widget("table/search.js", "search", field=FIND.name, most=MAX_SEARCH)
                controls.row(
                    "ranking",
                    controls.select(SORT, "Sort the ranking", ORDERS, bare=True, width=0),
                    controls.select(SHOW, "Filter the ranking", SHOWN, bare=True, width=0),
                )
                components.show(figures.RANKING)
        st.caption(
            "A bet's edge is per bet made; a system's is on all the money that it wagers. Choose any for its sheet."
        )
    with st.container(key="sheet", gap="xsmall"):
        par_sheet(scenario, game, alone={VIEW.name: "sheet"})
    if on_layout:
        with st.container(key="hand"):
            st.header("The shooter's hand", anchor=False)
            components.show(hand.STATS)
            components.show(hand.CURVE)
