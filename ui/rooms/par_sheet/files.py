"""A whole par sheet as tables, and as CSV and xlsx: numbers as numbers, and text as text."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress

from engine import InputError

from ... import formats
from ...figures import Numbers, stock
from ...room import Download
from ...scenario import Scenario
from ..common import BET
from . import words
from .fields import TARGET, TOLERANCE
from .measures import house_results, measures, worst
from .tiers import tiers
from .tuning import tuned


def _about(scenario: Scenario, game: str) -> Numbers:
    entry = scenario.entry(game)
    terms = [[term.label, scenario.text(term.field)] for term in entry.terms]
    rows = [["Rules", entry.sentence], *terms, ["These dice", scenario.dice_text]]
    return stock.table("Par sheet", ["Game", scenario.title(game)], rows, words=True)


def _worst_dice(found: Numbers) -> Numbers:
    rows = [
        [f"{die['label']}, face {face}", words.cell(chance["value"], formats.percent)]
        for die in found["dice"]
        for face, chance in zip(die["faces"], die["chances"], strict=True)
    ]
    return stock.table(found["title"], found["header"], [*found["rows"], *rows])


def tables(scenario: Scenario, game: str) -> list[Numbers]:
    """A search that the game does not allow is left out, with its reason."""
    endings = tiers(scenario, game)
    endings["title"] = f"Endings. {endings['note']}" if endings["note"] else "Endings"
    parts = [_about(scenario, game), endings, measures(scenario, game), house_results(scenario, game)]
    searches = {TOLERANCE: lambda: _worst_dice(worst(scenario, game)), TARGET: lambda: tuned(scenario, game, False)}
    for field, search in searches.items():
        try:
            parts += [] if scenario[field] is None else [search()]
        except InputError as error:
            parts.append(stock.table(str(error), [], []))
    return parts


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
