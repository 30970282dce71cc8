"""What the pass line and the duel share: a throw drawn as a mosaic, and one game played on it."""

from .numbers import key, kind, mosaic, mosaic_figure, tiles
from .playing import MOST_ROLLS, Playing

__all__ = ["MOST_ROLLS", "Playing", "key", "kind", "mosaic", "mosaic_figure", "tiles"]
