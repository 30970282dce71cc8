"""The night: how it is played, with how much, and until when."""

from engine.games import ODDS as ODDS_TERM
from engine.inputs import as_int
from engine.ruin import MAX_ROLLS, read_money

from ...scenario import Field, field

PLAY = field.names("play", "pass", 1, 3, names_games=True)
START = Field("start", "100", lambda value: read_money(value, "The bankroll"))
STAKE = Field("stake", "10", lambda value: read_money(value, "The stake"))
GOAL = field.optional("goal", lambda value: read_money(value, "The goal"), default="200")
ROLLS = field.optional("rolls", lambda value: as_int(value, "The number of rolls", 1, MAX_ROLLS))
ODDS = Field("odds", "3-4-5", ODDS_TERM.read)
FIELDS = (PLAY, START, STAKE, GOAL, ROLLS, ODDS)
