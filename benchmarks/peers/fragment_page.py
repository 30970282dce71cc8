"""A drag done the ordinary way: a component reruns a fragment, which draws a number and a Plotly chart."""

import plotly.graph_objects as go
import streamlit as st

SLIDER = """export default ({ parentElement, setStateValue }) => {
  parentElement.querySelector("input").oninput = (event) => setStateValue("chance", event.target.value);
}"""
slider = st.components.v2.component(
    "slider",
    html='<input type="range" max="1" step="any" value="0.2" aria-label="First die, face 1" style="width:217px">',
    js=SLIDER,
    isolate_styles=False,
)


@st.fragment
def panel() -> None:
    chance = slider(key="slider", default={"chance": "0.2"}, on_chance_change=lambda: None).chance
    st.html(f'<p data-testid="headline" data-value="{float(chance)}">{float(chance)}</p>')
    st.plotly_chart(go.Figure(go.Bar(y=[float(chance)] + [(1 - float(chance)) / 5] * 5)), key="chart")


st.title("Fragment")
panel()
