"""The top of a par sheet: each ending with its pay, chance and share of the return, and the edge that they make."""

import math
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from engine import Dice, Rule
from engine.analysis import ParSheet, Tier, par_sheet
from engine.games import read_pay
from engine.solver import build_chain

from ... import formats
from ...figures import Numbers, stock
from ...scenario import Field, Scenario
from . import words
from .pays import SET_PAY, for_entry, paid_endings, pays_of

Key = tuple[bool, Fraction, Hashable]
"""Whether a tier is a payment on the way, its cash, and the pay that sets that."""
MOST_ROWS = 12  # so that the sheet prints on one page; its files list every tier


@lru_cache(maxsize=8)
def _sheet(rule: Rule, dice: Dice, apart: tuple[tuple[Hashable, str], ...]) -> ParSheet:
    return par_sheet(rule, dice, dict(apart))


def sheets(scenario: Scenario, game: str) -> tuple[ParSheet, ParSheet]:
    """Under these dice, and under the fair or the pinned ones. The figures of one frame share them."""
    rule, apart = scenario.rule(game), tuple(paid_endings(scenario, game).items())
    return _sheet(rule, scenario.dice(game), apart), _sheet(rule, scenario.ghost_dice(game), apart)


def columns(scenario: Scenario) -> tuple[str, str]:
    return "These dice", scenario.ghost_name[0].upper() + scenario.ghost_name[1:]


def _numbers(chance: float, share: float, on_the_way: bool) -> list[Numbers]:
    if on_the_way:
        often = [words.cell(chance, lambda it: f"{formats.number(it)} ×"), words.cell(None, str, "")]
    else:
        one_in = 1 / chance if chance > 1e-300 else None
        often = [words.cell(chance, formats.percent), words.cell(one_in, formats.short, "–" if chance else "never")]
    return [*often, words.cell(share, formats.percent)]


def _shown(both: list[dict[Key, Tier]], most: float) -> list[list[Key]]:
    """The tiers of each row. Past `most` rows, those that matter least are pooled."""
    keys = sorted({**both[0], **both[1]}, key=lambda key: (key[0], -key[1], str(key[2])))
    if len(keys) <= most:
        return [[key] for key in keys]
    weight = {key: sum(each[key].chance for each in both if key in each) * abs(float(key[1]) or 1) for key in keys}
    kept = sorted(keys, key=lambda key: (key[2] is None, -weight[key]))[: int(most) - 2]
    pooled = ([key for key in keys if key not in kept and key[0] == on_the_way] for on_the_way in (False, True))
    return sorted([*([key] for key in keys if key in kept), *filter(None, pooled)], key=lambda row: row[0][0])


def _sentence(scenario: Scenario, game: str, unplaced: set[Field[Any]]) -> str:
    """The rules, with each term that the rows do not show. On paper there is nothing else to tell of them."""
    entry, placed = scenario.entry(game), {pay.field for pay in pays_of(scenario, game).values()} - unplaced
    terms = []
    for field, label, *_ in entry.terms:
        if field not in placed and (value := scenario.text(field)) != "0":
            terms.append(
                f"{label.removesuffix(' (to 1)')} {for_entry(scenario[field]) if field.read is read_pay else value}"
            )
    return " ".join([entry.sentence, *(f"{term}." for term in terms)])


def _note(sheet: ParSheet) -> str:
    if not sheet.pays_on_the_way:
        return "The player chooses so as to gain most." * build_chain(sheet.rule, sheet.dice).has_choices
    game = "A game is one shooter, and pays" if sheet.by_shooter else "This game pays"
    return f"{game} as it goes. Each amount is one roll's net, and “2 ×” is twice a game on average."


def tiers(scenario: Scenario, game: str, most: float = math.inf) -> Numbers:
    pair, paid, pays = sheets(scenario, game), paid_endings(scenario, game), pays_of(scenario, game)
    both: list[dict[Key, Tier]] = [
        {(not it.names, it.cash, paid.get(it.names[0]) if it.names else None): it for it in sheet.tiers}
        for sheet in pair
    ]
    rows: list[words.Row] = []
    boxes, unplaced = [], dict(pays)
    for keys in _shown(both, most):
        on_the_way, amount, name = keys[0]
        pays_cell = words.cash(amount, words.in_percent(pair[0]))
        heading = "on the way" if on_the_way else words.endings((both[0].get(keys[0]) or both[1][keys[0]]).names)
        if len(keys) > 1:
            heading = f"{len(keys):,} other {'payments' if on_the_way else 'endings'}"
            pays_cell = stock.cell(f"{words.cash(keys[-1][1], False)['text']} to {words.cash(amount, False)['text']}")
        found = [[each[key] for key in keys if key in each] for each in both]
        numbers = [_numbers(sum(it.chance for it in one), sum(it.share for it in one), on_the_way) for one in found]
        rows.append([heading, pays_cell, *numbers[0], *numbers[1]])
        exactly = (False, pays[str(name)].amount, name) if name in pays else None  # a row that nets just its pay
        pay = unplaced.pop(str(name), None) if keys[0] == exactly or exactly not in both[0] else None
        boxes.append(pay and {"name": name, "text": for_entry(pay.amount), "net": pay.amount == amount})
    label, edge = words.main_edge(pair[0])
    measures = ("Chance", "1 in", "Share of return")
    header = ["Ending", "Pays", *(f"{measure}, {dice.lower()}" for dice in columns(scenario) for measure in measures)]
    return stock.table(f"Par sheet: {scenario.title(game)}", header, rows) | {
        "sentence": _sentence(scenario, game, {pay.field for pay in unplaced.values()}),
        "dice": columns(scenario),
        "measures": measures,
        "edges": [label, edge, words.main_edge(pair[1])[1]],
        "edit": {"action": SET_PAY.name, "game": game, "boxes": boxes},
        "note": _note(pair[0]),
    }
