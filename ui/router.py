"""The script that Streamlit runs: the frame of every page, and the way between them."""

from pathlib import Path

import streamlit as st

from ui.sitemap import PAGES
from ui.widgets import components, session

HERE = Path(__file__).parent

session.begin()  # before the navigation, or a move between pages takes two entries in the browser's history
page = st.navigation(
    [
        st.Page(HERE.parent / "pages" / f"{name.replace('-', '_')}.py", title=title, url_path=name, default=not place)
        for place, (name, title) in enumerate(PAGES.items())
    ],
    position="top",
)
icon = (HERE / "style" / "icon.svg").read_text(encoding="utf-8")
st.set_page_config(f"{page.title} · Loaded Dice Lab", page_icon=icon, layout="wide")
st.logo((HERE / "style" / "logo.svg").read_text(encoding="utf-8"), size="large")
sheets = "".join(sheet.read_text(encoding="utf-8") for sheet in sorted((HERE / "style").glob("*.css")))
st.html(f"<style>{sheets}</style>")

components.hub()
page.run()
