"""Which view is open, and how the ranking is sorted, filtered and searched."""

from engine import InputError
from engine.games import CATALOGUE
from engine.inputs import one_of

from ...scenario import Field, field

VIEWS = {"layout": "All bets", "sheet": "Par sheet"}
SYSTEMS = "systems"
MAX_SEARCH = 60


def _read_search(words: str) -> str:
    if len(words) > MAX_SEARCH:
        raise InputError(f"A search may have at most {MAX_SEARCH} characters.")
    return words


VIEW = field.optional("table_view", lambda it: one_of(it.strip().lower(), "The view", VIEWS))
"""Left empty, it is the layout for a bet that is listed there, and otherwise the par sheet."""
SORT = field.choice("sort", ("best", "worst", "change", "fair", "name"))
SHOW = field.choice("show", ("all", "player", *dict.fromkeys(it.group.lower() for it in CATALOGUE.values()), SYSTEMS))
FIND = Field("find", "", _read_search, kept=True)
FIELDS = (VIEW, SORT, SHOW, FIND)
