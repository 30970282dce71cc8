"""Streamlit building blocks that all pages share."""
