"""Seeded play, for pictures to replay."""

from .game import Played, Turn, play_game, replay, waits
from .many import MAX_GAMES, first_win, winning_games

__all__ = ["MAX_GAMES", "Played", "Turn", "first_win", "play_game", "replay", "waits", "winning_games"]
