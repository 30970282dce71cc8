"""Views: pure functions from a scenario to HTML, for the first paint and for every frame of a drag."""
