"""The par sheet of the chosen game, part by part, and the headline above it."""

from engine.solver import build_chain

from ... import formats
from ...figures import Figure, Numbers, headline, stock
from ...scenario import Scenario
from ..common import BET
from . import words
from .measures import further, house_results, measures, worst
from .tiers import MOST_ROWS, sheets, tiers
from .tuning import tuned

SHORT_TITLE = 30  # a longer one is cut off, so it goes last


def _headline(scenario: Scenario) -> Numbers:
    game = scenario[BET]
    (now, ghost), title = sheets(scenario, game), scenario.title(game)
    odds, (label, edge) = now.odds, words.main_edge(now)
    length, remark = headline.length_stat(scenario, odds, ghost.odds), headline.never_ends(odds)
    explore = stock.link_to("what-if", measure="value")
    chain = build_chain(scenario.rule(game), scenario.dice(game))
    if chain.pays_on_the_way or chain.has_choices:
        before = words.main_edge(ghost)[1]["text"]
        unit, measure = "a shooter" if now.by_shooter else "a game", label.removesuffix(" on money wagered")
        gain = headline.stat("Player's gain", formats.signed(odds.value), unit, headline.tone(odds.value), explore)
        usual = headline.stat(f"With {scenario.ghost_name}", before, measure.lower())
        caption = f"{measure}: {title}"
        beside = "of money wagered" * label.endswith("wagered")
        return headline.headline(odds.value, caption, edge["text"], beside, gain, length, usual, remark=remark)
    if words.in_percent(now):
        first = headline.edge_stat(odds.value, "per bet made", explore)
    else:
        first = headline.stat(label, edge["text"], "", headline.tone(odds.value), explore)
    remark = remark or "These dice cannot roll what this bet needs to win." * (not odds.win)
    change = headline.change_stat(scenario, odds.win, ghost.odds.win)
    caption = f"{title} wins" if len(title) <= SHORT_TITLE else f"Chance of a win: {title}"
    return headline.chance_headline(odds.win, caption, first, length, change, remark=remark)


HEADLINE = Figure("bet", _headline, "headline")
TIERS = Figure("par-tiers", lambda it: tiers(it, it[BET], MOST_ROWS), "par_sheet/tiers.js")
MEASURES = Figure("par-measures", lambda it: measures(it, it[BET]), "table")
FURTHER = Figure("par-further", lambda it: further(it, it[BET]), "table")
RESULTS = Figure("par-results", lambda it: house_results(it, it[BET]), "table")
WORST = Figure("par-worst", lambda it: worst(it, it[BET]), "par_sheet/worst.js")
TUNED = stock.table_figure("tuned-pays", lambda it: tuned(it, it[BET]), on_release=True)
FIGURES = (HEADLINE, TIERS, MEASURES, FURTHER, RESULTS, WORST, TUNED)
