"""Loaded Dice Lab: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from ui.live.route import lifespan, routes

app = st.App(Path(__file__).parent / "ui" / "router.py", routes=routes(), lifespan=lifespan)
