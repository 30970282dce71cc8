"""The par sheet of any game, and the tuning of its pays. It is shown on the table's page."""

from ...room import Room
from . import fields, figures, files, pays

ROOM = Room(fields=fields.FIELDS, figures=figures.FIGURES, actions=pays.ACTIONS, downloads=files.DOWNLOADS)
