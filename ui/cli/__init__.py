"""The `dicelab` command line. Only starting the dashboard imports Streamlit."""
