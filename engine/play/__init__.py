"""Seeded play, for pictures to replay."""

from .game import Played, Turn, play_game, replay

__all__ = ["Played", "Turn", "play_game", "replay"]
