"""The named ways to play, and a spread of one's own, as entries in the registry of games."""

from functools import partial

from engine import Rule
from engine.games import CATALOGUE, STRATEGIES, Strategy, spread

from ...scenario import GameEntry, Scenario, TermField
from ..common import TERMS, craps_dice, house_bet
from . import fields as f

GROUP = "Ways to play"
ODDS = TermField(f.ODDS, "Odds", "A multiple of the line bet, or 3-4-5.", 5)


def terms_of(name: str, with_odds: bool = True) -> list[TermField]:
    """A catalogue bet's terms, labelled so that they can stand among those of others."""
    terms = (term for key, term in TERMS[name].items() if with_odds or key != "odds")
    return [term._replace(label=f"{CATALOGUE[name].title}: {term.label[0].lower()}{term.label[1:]}") for term in terms]


def _strategy(name: str, strategy: Strategy) -> GameEntry:
    def rule(scenario: Scenario) -> Rule:
        return strategy.build(scenario[f.ODDS], partial(house_bet, scenario))

    parts = [term for part in strategy.parts for term in terms_of(part, with_odds=False)]
    terms = (ODDS, *parts) if strategy.has_odds else tuple(parts)
    return GameEntry(
        name, strategy.title, GROUP, strategy.sentence, rule, craps_dice, terms, keywords=strategy.keywords
    )


SPREAD = GameEntry(
    "spread",
    "Your own spread",
    GROUP,
    "Any bets and amounts together, each made again when it settles.",
    lambda scenario: spread(scenario[f.SPREAD], partial(house_bet, scenario)),
    craps_dice,
    (TermField(f.SPREAD, "Bets", "Each bet and its amount, such as place-6:12, hard-6:1:working.", 26),),
    staked=False,
    keywords=("custom", "compose", "system"),
    page="bankroll",
    chosen_by=f.PLAY.name,
)
GAMES = (*(_strategy(name, strategy) for name, strategy in STRATEGIES.items()), SPREAD)


def terms_of_game(scenario: Scenario, game: str) -> list[TermField]:
    """All that a house can change about a game, down to the bets in a spread."""
    if game == SPREAD.name:
        return [term for bet in scenario[f.SPREAD] for term in terms_of(bet.name)]
    return terms_of(game) if game in CATALOGUE else list(scenario.entry(game).terms)
