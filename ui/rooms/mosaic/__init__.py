"""What the pass line and the duel share: a throw drawn as a mosaic, and one game played on it."""

from .numbers import key, kind, mosaic, mosaic_figure, tiles
from .playing import Playing

__all__ = ["Playing", "key", "kind", "mosaic", "mosaic_figure", "tiles"]
