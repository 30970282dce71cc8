"""Plotly figures, for whatever does not follow a drag. The colours match the style sheet's, in either theme."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from .. import formats

NOW, FAIR, GAIN, LOSS, NEUTRAL = "#8062e8", "#9296a0", "#1f9d55", "#d6477f", "rgba(146,150,160,0.25)"
DIE = {"first": "#cc8314", "second": "#1a9bb8", "red": "#e04a3f", "blue": "#4480e6"}
DECADES = {"type": "log", "dtick": 1}
SEVERAL = [(NOW, "solid"), ("#b08968", "dash"), ("#c76bd6", "dot"), ("#6f8fa6", "dashdot"), ("#a3a32e", "longdash")]


def tint(opacity: float) -> str:
    return f"rgba(128,98,232,{opacity})"


def _axis(title: str) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": 8}, "exponentformat": "power", "tickfont": {"size": 14}}


def figure(x: str, y: str, title: str = "", height: int = 380, **layout: Any) -> Any:
    return go.Figure(
        layout={
            "title": {"text": title, "font": {"size": 16}, "y": 1, "yanchor": "top", "pad": {"t": 6}},
            "height": height,
            "margin": {"l": 8, "r": 12, "t": 36, "b": 8},
            "font": {"size": 14},
            "xaxis": _axis(x),
            "yaxis": _axis(y),
            "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "font": {"size": 13}},
            "showlegend": True,
        }
    ).update_layout(layout)


def finite(values: Any) -> Any:
    """Infinity is left as a gap."""
    return np.where(np.isfinite(values), values, np.nan)


def line(plot: Any, name: str, x: Any, y: Any, colour: str = NOW, dash: str = "solid", **more: Any) -> None:
    style = {"color": colour, "dash": dash, "width": 2.5}
    plot.add_scatter(x=x, y=finite(y), name=name, **{"mode": "lines", "line": style, **more})


def band(plot: Any, name: str, x: Any, low: Any, high: Any, colour: str) -> None:
    outline = {"x": np.append(x, x[::-1]), "y": np.append(high, low[::-1])}
    plot.add_scatter(**outline, name=name, fill="toself", fillcolor=colour, mode="none", hoverinfo="skip")


def marks(plot: Any, name: str, x: Any, y: Any, colour: str, symbol: str = "circle", **more: Any) -> None:
    size = 7 if "error_y" in more else 14
    marker = {"color": colour, "symbol": symbol, "size": size, "line": {"color": "white", "width": size / 7}}
    plot.add_scatter(x=x, y=finite(y), name=name, mode="markers", marker=marker, **more)


def show(plot: Any, name: str, header: Sequence[str] = (), rows: Iterable[Sequence[object]] = ()) -> None:
    """The camera above a chart saves it as a picture; with a header, its data can be saved too."""
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage", "resetScale2d"]],
        "toImageButtonOptions": {"filename": name, "scale": 2},
    }
    st.plotly_chart(plot, key=f"chart-{name}", config=config)
    if header:
        download("Data as CSV", name, header, rows)


def download(label: str, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    data = formats.as_csv(header, rows).encode("utf-8-sig")  # the mark lets Excel read it as UTF-8
    st.download_button(label, data, f"{name}.csv", "text/csv", key=f"download-{name}", on_click="ignore")
