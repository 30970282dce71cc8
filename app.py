"""Loaded Dice Lab: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from ui.live import Service

service = Service()
app = st.App(Path(__file__).parent / "ui" / "router.py", routes=service.routes(), lifespan=service.lifespan)
