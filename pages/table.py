"""Every bet on the table."""

import streamlit as st

from engine.games.catalogue import CATALOGUE
from ui.panels.exact import exact_fractions
from ui.panels.table_csv import table_csv
from ui.scenario import fields as f
from ui.scenario.scenario import title
from ui.views import every_bet, felt
from ui.widgets import components, controls, session, terms
from ui.widgets.components import live
from ui.widgets.frame import frame

SHOWN = {name: name.capitalize() for name in f.SHOW.choices} | {"all": "All bets", "player": "Player's edge"}

scenario = session.scenario()
name = felt.selected(scenario)
_, body = frame("So which bet do I make now?", "bet")

with body:
    with st.container(key="layout"):
        with st.container(gap="xsmall"):
            live("felt")
            st.caption("Each spot shows the player's edge: + and outlined where it pays to play. Click one to see it.")
        with st.container(gap="xsmall"):
            with st.container(horizontal=True, gap="xsmall", wrap=False):
                orders = {key: label for key, (label, _) in felt.ORDERS.items()}
                controls.select(f.SORT, "Sort the ranking", orders, "stretch", label_visibility="collapsed")
                controls.select(f.SHOW, "Filter the ranking", SHOWN, "stretch", label_visibility="collapsed")
            live("ranking")

    st.header(title(name), anchor=False)
    st.markdown(CATALOGUE[name].sentence)
    with controls.row():
        controls.select(f.BET, "Bet", {name: title(name) for name in CATALOGUE}, shown=name)
        edited = terms.inputs(name)
    controls.problems_of(edited)
    live("bet-detail")
    exact_fractions(scenario.bet(name), scenario.craps, win="The win chance", value="The player's edge")

    st.header("The shooter's hand", anchor=False)
    live("hand")

    st.header("Take it with you", anchor=False)
    with components.settled("downloads"):
        table_csv(scenario)
        st.caption("This link holds the dice and every changed term:")
        st.code(session.link(), language=None, wrap_lines=True)

if every_bet.waiting(scenario.craps):
    every_bet.build_large_bets(scenario)
    st.rerun()
