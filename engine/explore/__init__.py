"""The space around a loading: sweeps, maps, optima, and how soon a loading would be noticed."""
