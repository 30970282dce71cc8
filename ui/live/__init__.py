"""The browser's line to Python: edits, figures while the mouse is still down, downloads, and our own files."""

from .route import lifespan, routes

__all__ = ["lifespan", "routes"]
