"""The browser's line to Python: edits, figures while the mouse is still down, downloads, and our own files."""

from .route import Service

__all__ = ["Service"]
