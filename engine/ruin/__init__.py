"""A night at the table: a bankroll under any rule, played again and again."""

from .bankroll import Night, bankroll, play_night
from .ledger import open_ledger
from .long_run import LongRun, long_run
from .spec import MAX_ROLLS, BankrollSpec, read_money, read_progression, read_spec

__all__ = [
    "MAX_ROLLS",
    "BankrollSpec",
    "LongRun",
    "Night",
    "bankroll",
    "long_run",
    "open_ledger",
    "play_night",
    "read_money",
    "read_progression",
    "read_spec",
]
