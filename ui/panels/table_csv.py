"""Every bet as a spreadsheet."""

from engine.games.catalogue import settled_terms
from engine.games.terms import written
from engine.solver.odds import NUMBERS
from engine.solver.solve import solve_fast

from ..scenario.scenario import Scenario
from ..views.answer import fair_odds
from ..views.every_bet import Line, all_lines
from . import plots


def _row(scenario: Scenario, line: Line) -> list[object]:
    name, rule = line.entry.name, scenario.bet(line.entry.name)
    terms = "; ".join(f"{key}: {written(it)}" for key, it in settled_terms(name, scenario.terms(name)).items())
    odds, fair = line.now and solve_fast(rule, scenario.craps), line.fair and fair_odds(rule, scenario.fair(name))
    numbers = [*(getattr(odds, number, None) for number in NUMBERS), fair and fair.win, fair and fair.value]
    return [name, line.entry.title, terms, *numbers, None if odds else line.missing]


def table_csv(scenario: Scenario) -> None:
    header = ("bet", "title", "terms", *NUMBERS, "fair_win", "fair_value", "note")
    plots.download("The table as CSV", "craps-table", header, (_row(scenario, line) for line in all_lines(scenario)))
