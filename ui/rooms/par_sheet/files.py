"""A whole par sheet as tables, and as CSV and xlsx: numbers as numbers, and text as text."""

import io
import math
from collections.abc import Callable, Iterator
from itertools import product

from engine import Dice, InputError

from ... import formats
from ...figures import Numbers, stock
from ...room import Download
from ...scenario import Scenario
from ..common import BET
from . import words
from .fields import TARGET, TOLERANCE
from .measures import further, house_results, measures, worst
from .tiers import columns, tiers
from .tuning import tuned


def _about(scenario: Scenario, game: str) -> Numbers:
    entry = scenario.entry(game)
    terms = [[term.label, scenario.text(term.field)] for term in entry.terms]
    return stock.table("Par sheet", ["Game", scenario.title(game)], [["Rules", entry.sentence], *terms], words=True)


def _chances(scenario: Scenario, game: str, dice: Dice) -> dict[str, float]:
    """Of each face or, where the dice are correlated, of each pair or total."""
    if dice.independent:
        each = zip(scenario.dice_set(game).each, dice, strict=True)
        return {
            f"{field.label}, face {at}" + f" (showing {face})" * (face != at): chance
            for field, die in each
            for at, (face, chance) in enumerate(zip(die.faces, die.chances.tolist(), strict=True), 1)
        }
    totals = [f"Total {total}" for total in dice.cell_totals]
    cells = totals if dice.faces is None else [f"Pair {a}-{b}" for a, b in product(*dice.faces)]
    return dict(zip(cells, dice.chances.tolist(), strict=True))


def _dice(scenario: Scenario, game: str) -> Numbers:
    now, ghost = (_chances(scenario, game, dice) for dice in (scenario.dice(game), scenario.ghost_dice(game)))
    both = [now, ghost] if now.keys() == ghost.keys() else [now]
    rows: list[words.Row] = [[label, *(words.cell(each[label], formats.percent) for each in both)] for label in now]
    return stock.table("The dice", ["Chance of", *columns(scenario)[: len(both)]], rows)


def _worst_dice(found: Numbers) -> Numbers:
    rows: list[words.Row] = [
        [f"{die['label']}, face {face}", words.cell(chance["value"], formats.percent)]
        for die in found["dice"]
        for face, chance in zip(die["faces"], die["chances"], strict=True)
    ]
    return stock.table(found["title"], found["header"], [*found["rows"], *rows])


def tables(scenario: Scenario, game: str) -> list[Numbers]:
    """A search that the game does not allow is left out, with its reason."""
    endings = tiers(scenario, game)
    endings["title"] = f"Endings. {endings['note']}" if endings["note"] else "Endings"
    parts = [part(scenario, game) for part in (measures, house_results, further, _dice)]
    searches: list[Callable[[], Numbers]] = [
        *([lambda: _worst_dice(worst(scenario, game))] if scenario[TOLERANCE] else []),
        *([lambda: tuned(scenario, game, links=False)] if scenario[TARGET] is not None else []),
    ]
    for search in searches:
        try:
            parts.append(search())
        except InputError as error:
            parts.append(stock.table(str(error), [], []))
    return [_about(scenario, game), endings, *parts]


def as_csv(parts: list[Numbers]) -> str:
    """The tables one beneath another, each under its title."""

    def lines() -> Iterator[list[object]]:
        for part in parts:
            header, rows = stock.rows_of_table(part)
            yield from ([part["title"]], list(header), *map(list, rows), [])

    first, *rest = lines()
    return formats.as_csv([str(first[0])], rest[:-1])


def as_xlsx(parts: list[Numbers]) -> bytes:
    """One sheet, set to print on one page."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]

    def cell(it: str | Numbers, bold: bool = False) -> Cell:
        text, value = (it, None) if isinstance(it, str) else (it["text"], it["value"])
        if value is None or not math.isfinite(value):
            made = Cell(sheet, value=ILLEGAL_CHARACTERS_RE.sub("", text))
            made.data_type, made.quotePrefix = "s", True  # never a formula, whatever it starts with
        else:
            made = Cell(sheet, value=value)
            made.number_format = "0.0000%" if text.endswith("%") else "General"
        made.font = Font(bold=bold)
        return made

    for part in parts:
        header = [cell(it, bold=True) for it in part["header"]]
        for heading in header[1:]:
            heading.alignment = Alignment(horizontal="left" if part["words"] else "right", wrap_text=True)
        for row in ([cell(part["title"], bold=True)], header, *(list(map(cell, row)) for row in part["rows"]), []):
            sheet.append(row)
    for letter in "ABCDEFGHIJ":
        sheet.column_dimensions[letter].width = 36 if letter == "A" else 15
    sheet.title, sheet.sheet_properties.pageSetUpPr.fitToPage = "Par sheet", True
    book.save(file := io.BytesIO())
    return file.getvalue()


CSV = Download("par-sheet.csv", lambda it: as_csv(tables(it, it[BET])))
XLSX = Download("par-sheet.xlsx", lambda it: as_xlsx(tables(it, it[BET])))
DOWNLOADS = (CSV, XLSX)
