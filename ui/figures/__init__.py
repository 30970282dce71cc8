"""Figures: all that follows a drag. `stock` and `headline` make the numbers that the stock painters draw."""

from .figure import Figure, Numbers, Table

__all__ = ["Figure", "Numbers", "Table"]
