"""Real dice: from a log of rolls to honest odds."""

import streamlit as st

from engine import RollLog, fairness
from ui.rooms.common.frame import frame
from ui.rooms.real_dice import reading_panel, sources, verdict_panel
from ui.rooms.real_dice.fields import TAPPED
from ui.widgets import components, controls, session
from ui.widgets.jobs import job

scenario = session.scenario()
source = sources.judged(scenario)

with frame("Are my dice fair, and does it matter?", None, []), st.container(key="log"):
    with st.container(key="log-in-hand", gap="xsmall"):
        reading_panel.in_hand(scenario, source)
    with st.container(key="log-ways-in", gap="xsmall"):
        reading_panel.ways_in(source)
    with st.container(key="log-outcome", gap="xsmall"):
        if source is None:
            components.widget("real_dice/shapes.js", "log-shapes")
        elif source.name == "taps" and not scenario[TAPPED]:
            controls.row("log-waiting", controls.words("Throw two dice, and tap what they show. The verdict follows."))
        elif source.data is not None:
            overrules = scenario[source.reading]
            inputs = source.data, overrules
            log = job("log-read", inputs, "Reading", lambda _: sources.read(source, overrules))
            reading_panel.what_was_read(source, overrules, log)
            judging, overruling, betting = st.container(gap="xsmall"), st.container(), st.container(gap="xsmall")
            with overruling:
                reading_panel.overruling(source, overrules)
            if isinstance(log, RollLog) and (result := job("log-judge", inputs, "Judging", lambda _: fairness(log))):
                with judging:
                    tapped = source.name == "taps"
                    suspect = (verdict_panel.running if tapped else verdict_panel.finished)(scenario, log, result)
                    if not tapped:
                        reading_panel.details(log)
                with betting:
                    verdict_panel.bets(scenario, log, suspect, suspect and result.correlated)
