"""What a page's script lays out: our controls and figures in Streamlit's containers. Nothing here knows any game."""
