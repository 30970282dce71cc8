"""A night at the table: a bankroll under any rule, played again and again."""

from .bankroll import MAX_ROLLS, Night, bankroll, open_ledger, read_money, sample_nights
from .ledger import Ledger
from .long_run import long_run

__all__ = ["MAX_ROLLS", "Ledger", "Night", "bankroll", "long_run", "open_ledger", "read_money", "sample_nights"]
