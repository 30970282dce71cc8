"""The sheets of an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, repeat
from typing import Any

from ...inputs import InputError
from ...progress import checkpoint
from ..cells import FORMULA, has_number
from ..log import Skipped
from .sheet import Row, Sheet, skip
from .text import is_comment

MAX_SHEETS = 100
MAX_ROWS = 2**20

_UNSTORED = re.compile(rb"(?:</f>|<f [^<>]*/>)\s*(?:<v\s*/>|<v>\s*</v>|</c>)")


@contextmanager
def _quietly() -> Iterator[None]:
    """A damaged workbook fails in many ways, and a sound one warns of styles: neither is the user's concern."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception:
        raise InputError("This file is not a readable .xlsx workbook. Save it again as .xlsx or CSV.") from None


def workbook_sheets(raw: bytes, most_bytes: int) -> dict[str, Sheet]:
    import openpyxl  # slow to import, and seldom needed

    with _quietly(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
        names = archive.namelist()
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise InputError(f"This workbook unpacks to more than {most_bytes >> 20} MB, which is the limit.")
        if "content.xml" in names:
            raise InputError("This is an OpenDocument file. Save it as .xlsx or CSV.")
        if "xl/workbook.xml" in names and b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):
            raise InputError(
                "This workbook is in the Strict Open XML (Strict OOXML) format. Save it as an ordinary "
                "“Excel Workbook (.xlsx)”, or as CSV."
            )
        unstored = any(_UNSTORED.search(archive.read(name)) for name in names if name.startswith("xl/worksheets/"))
        load = partial(openpyxl.load_workbook, read_only=True)
        values = load(io.BytesIO(raw), data_only=True).worksheets
        formulas = load(io.BytesIO(raw)).worksheets if unstored else [None] * len(values)
    if len(values) > MAX_SHEETS:
        raise InputError(f"This workbook has more than {MAX_SHEETS} sheets. Save the one with the rolls by itself.")
    found = {}
    for sheet, twin in zip(values, formulas, strict=True):
        comments: dict[int, Skipped] = {}
        found[sheet.title] = Sheet(partial(_rows, sheet, twin, comments), comments=comments)
    return found


def _values(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS)
    while True:
        checkpoint()
        with _quietly():
            batch = list(islice(rows, 200))
        if not batch:
            return
        yield from batch


def _rows(sheet: Any, formulas: Any, comments: dict[int, Skipped]) -> Iterator[Row]:
    twins = _values(formulas) if formulas else repeat(())
    for number, (values, twin) in enumerate(zip(_values(sheet), twins, strict=False), 1):
        cells = ["" if value is None else str(value) for value in values]
        for place, formula in enumerate(twin[: len(cells)]):
            if formula is not None and values[place] is None:
                cells[place] = FORMULA
        if not cells or not is_comment(cells[0] + "\t") or re.fullmatch(r"# ?\d+", cells[0]):
            yield number, cells
        elif has_number(" ".join(cells)):
            comments[number] = skip(number, cells, "a comment")
