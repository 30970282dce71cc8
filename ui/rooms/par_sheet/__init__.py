"""The par sheet of any game."""

from ...room import Room

ROOM = Room()
