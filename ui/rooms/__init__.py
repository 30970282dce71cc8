"""One folder for each feature: its fields, games, figures, painters, panels and styles."""
