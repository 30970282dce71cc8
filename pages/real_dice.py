"""Real dice: from a log of rolls to honest odds."""

import streamlit as st

from engine import fairness
from ui import verdicts
from ui.panels import log_bets, log_input, log_verdict
from ui.scenario import fields as f
from ui.widgets import session
from ui.widgets.frame import frame

FILE, TAPS = "Paste or upload a log", "Tap rolls in as you throw"

scenario = session.scenario()
top, _ = frame("Are my dice fair, and does it matter?", None)

with top:
    usual = TAPS if scenario[f.TAPPED] else FILE
    source = st.segmented_control(
        "Source", [FILE, TAPS], default=usual, key="log-source", required=True, label_visibility="collapsed"
    )
    log = log_input.from_taps(scenario) if source == TAPS else log_input.from_file()
    if log:
        result = fairness(log)
        if source == TAPS:
            suspect = log_verdict.running(scenario[f.TAPPED])
            st.caption(f"As a guide, tested once: {verdicts.reach(log, result)}")
        else:
            suspect = result.suspect
            log_verdict.fixed_sample(log, result)
        log_verdict.observed(result)
        log_bets.bets(scenario, log, suspect, suspect and result.correlated)
