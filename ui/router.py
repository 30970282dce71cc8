"""The script that Streamlit runs: the frame of every page, and the way between them."""

from pathlib import Path

import streamlit as st

from ui.panels.face_map import load_point
from ui.widgets import components, session

HERE = Path(__file__).parent
PAGES = {
    "make_em_all": "Make 'Em All",
    "pass_line": "Pass line",
    "duel": "Duel",
    "table": "The table",
    "what_if": "What if",
    "real_dice": "Real dice",
    "bankroll": "Bankroll",
}

page = st.navigation(
    [
        st.Page(HERE.parent / "pages" / f"{name}.py", title=title, url_path=name.replace("_", "-"), default=not place)
        for place, (name, title) in enumerate(PAGES.items())
    ],
    position="top",
)
icon = (HERE / "style" / "icon.svg").read_text(encoding="utf-8")
st.set_page_config(f"{page.title} · Loaded Dice Lab", page_icon=icon, layout="wide")
st.logo((HERE / "style" / "logo.svg").read_text(encoding="utf-8"), size="large")
sheets = "".join(sheet.read_text(encoding="utf-8") for sheet in sorted((HERE / "style").glob("*.css")))
st.html(f"<style>{sheets}</style>")

session.begin()
components.hub(on_map_click=load_point)
page.run()
