"""Parts of pages that refresh when a slider is released, with their Plotly figures."""
