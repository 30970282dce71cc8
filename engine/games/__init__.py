"""The rules, the catalogue of bets, and dice worth trying them on."""

from ..dice import CRAPS_TOTALS
from ..rule import Priced
from .catalogue import CATALOGUE, Entry, bet, bet_names, entry_for, settled_terms, term_for
from .collect import Collect
from .craps import OFF, POINTS, Hand, Line, made, missed
from .crooked import ALWAYS_7_OR_11, MAX_ROLLS_PER_SEVEN, SICHERMAN, TOPS, WOLF, WOLF_THROWS, flat, set_dice
from .duel import Duel, PaidDuel, pay_grid, throw, winnings
from .pricing import plain, ways
from .puzzle import RIGGED, opponent_wins
from .strategies import STRATEGIES
from .terms import ODDS, Term, read_pay, slug, written

__all__ = [
    "ALWAYS_7_OR_11",
    "CATALOGUE",
    "CRAPS_TOTALS",
    "MAX_ROLLS_PER_SEVEN",
    "ODDS",
    "OFF",
    "POINTS",
    "RIGGED",
    "SICHERMAN",
    "STRATEGIES",
    "TOPS",
    "WOLF",
    "WOLF_THROWS",
    "Collect",
    "Duel",
    "Entry",
    "Hand",
    "Line",
    "PaidDuel",
    "Priced",
    "Term",
    "bet",
    "bet_names",
    "entry_for",
    "flat",
    "made",
    "missed",
    "opponent_wins",
    "pay_grid",
    "plain",
    "read_pay",
    "set_dice",
    "settled_terms",
    "slug",
    "term_for",
    "throw",
    "ways",
    "winnings",
    "written",
]
