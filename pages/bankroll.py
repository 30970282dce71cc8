"""A night at the table."""

import streamlit as st

from engine.games.strategies import STRATEGIES
from ui.panels import nights
from ui.scenario import fields as f
from ui.scenario.scenario import title
from ui.views import night
from ui.widgets import components, controls, messages, session
from ui.widgets.frame import frame

scenario = session.scenario()
plays = scenario[f.PLAY]
follows_the_drag = night.follows_the_drag(scenario)
top, body = frame("Will you go broke before you reach your goal?", "night" if follows_the_drag else None, plays)

with body:
    with controls.row():
        controls.several(
            f.PLAY, "Ways to play (up to three)", {name: title(name) for name in f.PLAYS}, max_selections=3
        )
        if any(STRATEGIES[play].has_odds for play in plays if play in STRATEGIES):
            controls.text(f.ODDS, "Odds", 100, help="A multiple of the line bet, or 3-4-5.")
        if f.DUEL in plays:
            controls.text(f.TICKET, "Ticket price", 100)
    with controls.row():
        controls.text(f.START, "Bankroll")
        controls.text(f.STAKE, "Stake")
        controls.text(f.GOAL, "Goal", placeholder="none")
        controls.text(f.ROLLS, "Rolls", placeholder="no limit")
    controls.problems_of([f.PLAY, f.ODDS, f.TICKET, f.START, f.STAKE, f.GOAL, f.ROLLS])

    with components.settled("nights"), messages.explained():
        if results := nights.work_out(scenario):
            if not follows_the_drag:
                with top, components.settled("answer"):
                    components.still(night.answer_for(scenario, *results[plays[0]][:2]))
            nights.comparison(results)
            for play in plays:
                nights.detail(scenario, play, *results[play])

    st.markdown(
        "**Ruin** is being unable to cover what your way of playing calls for next; a line bet needs its odds in "
        "hand. **Bets still standing** when the night stops come back at their cost. A single bet is made again each "
        "time it settles, and always works. **Pays are never rounded**, so choose a stake that a casino "
        "would pay in full."
    )
