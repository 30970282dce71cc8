"""Every bet as a spreadsheet."""

from engine.games.catalogue import settled_terms
from engine.games.terms import written
from engine.solver.odds import NUMBERS

from ..scenario.scenario import Scenario
from ..views.felt import all_lines
from . import plots


def table_csv(scenario: Scenario) -> None:
    rows = [
        (
            entry.name,
            entry.title,
            "; ".join(
                f"{key}: {written(it)}" for key, it in settled_terms(entry.name, scenario.terms(entry.name)).items()
            ),
            *(getattr(odds, name, None) for name in NUMBERS),
            fair and fair.win,
            fair and fair.value,
            missing,
        )
        for entry, odds, fair, missing in all_lines(scenario)
    ]
    plots.download(
        "The table as CSV", "craps-table", ("bet", "title", "terms", *NUMBERS, "fair_win", "fair_value", "note"), rows
    )
