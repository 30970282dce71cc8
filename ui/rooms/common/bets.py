"""The catalogue's bets as entries in the registry of games."""

from functools import lru_cache, partial
from typing import Any

from engine import bet
from engine.games import CATALOGUE, Entry, Priced, written

from ...figures import Numbers, stock
from ...scenario import Field, GameEntry, Scenario, TermField, field
from .craps import craps_dice

BET = field.game("bet", "pass")
"""The game that the table and the what-if tools are about."""

_HELP = {
    "Pay table": "Each ending and what it pays to 1, such as 4=24, 5=249.",
    "Odds": "A multiple of the line bet, or 3-4-5. Don't pass lays enough to win that multiple.",
}
PAY_HELP = "So much to 1. You can also write 7:6, 7 to 6, or 31 for 1, which is 30 to 1."
_EXPLAINED_ON = {
    "pass": ("pass-line", ""),
    **dict.fromkeys(("make-em-all", "small", "tall"), ("make-em-all", "collect")),
}


def _term(entry: Entry, key: str) -> TermField:
    term = entry.terms[key]
    term_field: Field[Any] = Field(f"{entry.name}.{key}", written(term.default), term.read, written, term.choices)
    if term.choices or term.label in _HELP:
        return TermField(term_field, term.label, _HELP.get(term.label, ""), 22 if isinstance(term.default, dict) else 7)
    return TermField(term_field, f"{term.label} (to 1)", PAY_HELP)


TERMS = {name: {key: _term(entry, key) for key in entry.terms} for name, entry in CATALOGUE.items()}
_bet = lru_cache(maxsize=512)(bet)


def changed_terms(scenario: Scenario, name: str) -> dict[str, str]:
    return {key: scenario.text(it.field) for key, it in TERMS[name].items() if it.field.name in scenario.query}


def house_bet(scenario: Scenario, name: str, **terms: object) -> Priced:
    """A catalogue bet under the house's changed terms, and then these."""
    return _bet(name, **(changed_terms(scenario, name) | terms))


def link_to_par_sheet(game: str) -> Numbers:
    return stock.link_to("table", bet=game, table_view="sheet")


def _game(entry: Entry) -> GameEntry:
    page, chosen_by = _EXPLAINED_ON.get(entry.name, ("table", BET.name))
    rule, terms = partial(house_bet, name=entry.name), tuple(TERMS[entry.name].values())
    words = entry.name, entry.title, entry.group, entry.sentence
    return GameEntry(*words, rule, craps_dice, terms, keywords=entry.aliases, page=page, chosen_by=chosen_by)


GAMES = [_game(entry) for entry in CATALOGUE.values()]
