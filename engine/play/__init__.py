"""Seeded play, for pictures to replay."""

from .game import Played, Turn, play_game, replay, waits
from .many import first_win, winning_games

__all__ = ["Played", "Turn", "first_win", "play_game", "replay", "waits", "winning_games"]
