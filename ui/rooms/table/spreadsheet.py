"""Every bet and system as a spreadsheet."""

from engine.analysis import par_sheet
from engine.solver import NUMBERS, solve_fast

from ... import formats
from ...room import Download
from ...scenario import Scenario
from ..par_sheet import words
from .board import LISTED, NO_FACES, bets, standings

HEADER = ("bet", "title", "terms", *NUMBERS, "fair_win", "fair_value", "note")
PAR = ("house_edge", "house_edge_on_money_wagered", "deviation", "tiers")


def _row(scenario: Scenario, name: str, known: bool) -> list[object]:
    entry, rule = scenario.entry(name), scenario.rule(name)
    terms = "; ".join(f"{it.field.name.removeprefix(f'{name}.')}: {scenario.text(it.field)}" for it in entry.terms)
    fair = solve_fast(rule, scenario.usual_dice(name))
    if not known:
        return [
            name,
            entry.title,
            terms,
            *[None] * len(NUMBERS),
            fair.win,
            fair.value,
            NO_FACES.missing,
            *[None] * len(PAR),
        ]
    sheet = par_sheet(rule, scenario.dice(name))
    tiers = "; ".join(
        f"{words.endings(it.names)}: net {it.cash}, chance {it.chance!r}" for it in sheet.tiers if it.names
    )
    numbers = [*(getattr(sheet.odds, number) for number in NUMBERS), fair.win, fair.value]
    made = sheet.edges.made if words.in_percent(sheet) else None
    note = "a game is one shooter" if sheet.pays_on_the_way else None
    return [name, entry.title, terms, *numbers, note, made, sheet.edges.wagered, sheet.deviation, tiers]


def _table(scenario: Scenario) -> str:
    now = standings(scenario, bets)[0]
    return formats.as_csv((*HEADER, *PAR), (_row(scenario, name, now.get(name) != NO_FACES) for name in LISTED))


TABLE_CSV = Download("craps-table.csv", _table)
