"""The least that a Streamlit page can be."""

import streamlit as st

st.html('<p data-testid="headline">0</p>')
