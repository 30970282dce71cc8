"""How the ranking is sorted and filtered."""

from engine.games import CATALOGUE

from ...scenario import field

SORT = field.choice("sort", ("best", "worst", "change", "fair", "name"))
SHOW = field.choice("show", ("all", "player", *dict.fromkeys(entry.group.lower() for entry in CATALOGUE.values())))
FIELDS = (SORT, SHOW)
