"""Logs of real rolls: reading them, judging the dice, and what they say about the bets."""
