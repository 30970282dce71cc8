"""The rules, the catalogue of bets, and dice worth trying them on."""

from .catalogue import CATALOGUE, Entry, bet, bet_names, entry_for, settled_terms, term_for
from .collect import Collect
from .craps import OFF, POINTS, Hand, Line, made, missed
from .crooked import MAX_ROLLS_PER_SEVEN, WOLF_THROWS, set_dice
from .duel import Duel, PaidDuel, pay_grid, throw, winnings
from .pricing import plain, ways
from .puzzle import RIGGED, opponent_wins
from .strategies import STRATEGIES
from .terms import written

__all__ = [
    "CATALOGUE",
    "MAX_ROLLS_PER_SEVEN",
    "OFF",
    "POINTS",
    "RIGGED",
    "STRATEGIES",
    "WOLF_THROWS",
    "Collect",
    "Duel",
    "Entry",
    "Hand",
    "Line",
    "PaidDuel",
    "bet",
    "bet_names",
    "entry_for",
    "made",
    "missed",
    "opponent_wins",
    "pay_grid",
    "plain",
    "set_dice",
    "settled_terms",
    "term_for",
    "throw",
    "ways",
    "winnings",
    "written",
]
