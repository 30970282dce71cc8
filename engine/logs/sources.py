"""From bytes to rows of cells, whatever the encoding, separator or file type."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ..inputs import InputError
from .cells import is_failed_number

MAX_BYTES = 200 * 2**20
MAX_LINES = 10_000_000
MAX_COLUMNS = 200
MAX_SHEETS = 20
SAMPLE = 2000

Row = tuple[int, list[str]]
"""A line's number and its cells."""
Rows = Callable[[], Iterator[Row]]
"""Starts again from the top on each call, so that no file is ever held as a list."""

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_COMMENT = re.compile(r'\s*"?(?://|#(?!"?\s*[,;\t|]))|\s*"?sep=')  # but "#,die1,die2" is a header
_BRACKETED_PAIR = re.compile(r"[\[(]\s*(\d\d?)\s*[,; ]\s*(\d\d?)\s*[\])]")
_LIST_MARKS = re.compile(r"[][{}]")
_SEPARATORS = ("\t", ";", "|", ",", ": ", " ")


def sheets(data: object) -> dict[str, Rows]:
    """The rows of each sheet of a workbook, or of a text under the name ""."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise InputError("A roll log must be given as bytes or text.")
    if len(data) > MAX_BYTES:
        raise InputError(f"This log is larger than {MAX_BYTES >> 20} MB, which is the limit.")
    raw = data.encode(errors="replace") if isinstance(data, str) else bytes(data)
    if raw.startswith(b"PK\x03\x04"):
        return _workbook(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        raise InputError(f"This log has more than {MAX_LINES:,} lines, which is the limit.")
    return {"": _text(raw)}


def _is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line)) and not is_failed_number(re.split(r"[,;|\s]", line.strip(), maxsplit=1)[0])


def _encoding(raw: bytes) -> str:
    for mark, name in _MARKS:
        if raw.startswith(mark):
            return name
    head = raw[:4096]
    odd, even = head[1::2].count(0), head[::2].count(0)
    if max(odd, even) > len(head) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(raw[:100_000])
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def _text(raw: bytes) -> Rows:
    encoding = _encoding(raw)
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", raw[:4096].decode(encoding, "replace"))) > 8:
        raise InputError("This is not a text file or an .xlsx workbook.")
    brackets = any(mark in raw for mark in (b"[", b"(", b"{"))

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(raw), encoding, errors="replace"):
            if ("#" in line or "//" in line or "sep=" in line) and _is_comment(line):
                yield "\n"
            elif brackets and '"[' not in line and '"(' not in line:
                yield _LIST_MARKS.sub("", _BRACKETED_PAIR.sub(lambda pair: f"{pair[1]}-{pair[2]}", line))
            else:
                yield line

    separator = _separator(islice((line[:2000] for line in lines() if line.strip()), SAMPLE))
    if separator in (" ", ": ") or b'"' not in raw or not _quotes_pair_up(lines(), separator):
        return lambda: _split(lines(), separator)
    return lambda: _parse(lines(), separator)


def _separator(lines: Iterable[str]) -> str:
    """The separator on most lines of numbers; with none, a line is one cell."""
    bare = [re.sub(r'"[^"]*"', "0", line).strip() for line in lines if re.search(r"\d", line)]
    bare = [line for line in bare if not re.search(r"[^\W\d_]", line)] or bare if len(bare) < 12 else bare
    seen = {mark: sum(mark in line for line in bare) for mark in _SEPARATORS}
    most = max(seen.values())
    return next((mark for mark in _SEPARATORS if seen[mark] > max(0.7 * most, 0.4 * len(bare))), "\t")


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        yield number, line.split() if separator == " " else line.rstrip("\n").split(separator)


def _parse(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    for cells in reader:
        yield reader.line_num, cells


def _quotes_pair_up(lines: Iterable[str], separator: str) -> bool:
    """A stray quotation mark must not swallow the lines after it."""
    try:
        return all(cell.count("\n") < 20 for _, cells in _parse(lines, separator) for cell in cells)
    except csv.Error:
        return False


def _workbook(raw: bytes) -> dict[str, Rows]:
    import openpyxl  # slow to import, and seldom needed

    damaged = InputError("This file is not a readable .xlsx workbook. Save it again as .xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except Exception:
        raise damaged from None
    if unpacked > MAX_BYTES:
        raise InputError(f"This workbook unpacks to more than {MAX_BYTES >> 20} MB, which is the limit.")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
    except Exception:  # a damaged workbook fails in many ways, none of them the user's concern
        raise damaged from None

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # the size a sheet declares is often wrong
        try:
            for number, values in enumerate(islice(sheet.iter_rows(values_only=True), 2**20), 1):
                cells = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
                if not (cells and _is_comment(cells[0] + "\t")):
                    yield number, cells
        except Exception:
            raise damaged from None

    return {sheet.title: partial(rows, sheet) for sheet in book.worksheets[:MAX_SHEETS]}
