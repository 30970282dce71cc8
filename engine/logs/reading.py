"""Reading a log of rolls as people really keep one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..inputs import InputError, as_int, as_list, one_of, quoted
from .assembling import assemble
from .files import sheets
from .files.sheet import MAX_COLUMNS, Sheet
from .log import KINDS, LAYOUTS, MAX_DICE, MAX_FACE, ZEROS, AmbiguousLogError, Arguments, Options, RollLog, listing
from .recognisers import recognise
from .recognisers.reading import Page
from .summaries import without_own_tally

OVERRULES = (*Options._fields, "sheet")
"""The keywords of `read_rolls`."""


def read_rolls(
    data: bytes | str,
    *,
    kind: str | None = None,
    layout: str | None = None,
    columns: Sequence[int | str] | None = None,
    sides: int | None = None,
    unordered: bool | None = None,
    sheet: str | None = None,
    dice: int | None = None,
    hits: int | None = None,
    zero: str | None = None,
    by: Sequence[int | str] | None = None,
) -> RollLog:
    """Read text, CSV, JSON, rich text or xlsx. Each keyword overrules one guess.

    Where two readings are plausible, or the best leaves much unexplained, this raises AmbiguousLogError.
    """
    options = Options(
        None if kind is None else one_of(kind, "The kind", KINDS),
        None if layout is None else one_of(layout, "The layout", LAYOUTS),
        None if columns is None else as_list(columns, "The columns", MAX_COLUMNS),
        None if sides is None else as_int(sides, "The number of sides", 2, MAX_FACE),
        unordered,
        None if dice is None else as_int(dice, "The number of dice", 1, MAX_DICE),
        None if hits is None else as_int(hits, "The number of faces that succeed", 1, MAX_FACE - 1),
        None if zero is None else one_of(zero, "The meaning of 0", ZEROS),
        None if by is None else as_list(by, "The columns that label the dice", MAX_COLUMNS),
    )
    if options.hits and options.hits >= (options.sides or 6):
        raise InputError(f"Fewer than all {options.sides or 6} faces must count as a success.")
    try:
        return _read_one(sheets(data), sheet, options)
    except AmbiguousLogError as doubt:  # each answer is whole, with what was already decided
        given = {name: value for name, value in (options._asdict() | {"sheet": sheet}).items() if value is not None}
        raise AmbiguousLogError(doubt.cause, {title: given | it for title, it in doubt.choices.items()}) from None


def _read_one(found: dict[str, Sheet], wanted: str | None, options: Options) -> RollLog:
    names = list(found) if wanted is None or "" in found else [one_of(wanted, "The sheet", found)]
    results: dict[str, RollLog | InputError] = {}
    for name in names:
        try:
            results[name] = _read(found[name], options)
        except InputError as error:
            results[name] = error
    usable = [name for name, result in results.items() if isinstance(result, RollLog | AmbiguousLogError)]
    if len(usable) > 1:
        choices = {f"The sheet {quoted(name)}": {"sheet": name} for name in usable}
        raise AmbiguousLogError(f"{len(usable)} sheets of this file hold rolls.", choices)
    filled = [name for name in found if found[name].sample]
    name = next(iter(usable or [name for name in names if name in filled] or names), "")
    result = results.get(name, InputError("This workbook has no sheets."))
    if isinstance(result, InputError):
        raise result
    unused = result.unused + [f"the sheet {quoted(other)}" for other in filled if other != name]
    reading = result.reading + (f", on the sheet {quoted(name)}" if name else "")
    return replace(result, reading=reading + (f"; {listing(unused)} not used" if unused else ""), unused=unused)


def _read(sheet: Sheet, options: Options) -> RollLog:
    if not sheet.sample:
        raise InputError("No rolls were found: the log is empty.")
    page = Page(sheet if options.layout in ("tally", "table") else without_own_tally(sheet), options)
    return assemble(page, *recognise(page))


class Alternative(NamedTuple):
    """One answer to the reader's question, and what would come of it."""

    title: str
    arguments: Arguments
    result: RollLog | InputError


def alternatives(data: bytes | str, doubt: AmbiguousLogError) -> list[Alternative]:
    def tried(arguments: dict[str, Any]) -> RollLog | InputError:
        try:
            return read_rolls(data, **arguments)
        except InputError as error:
            return error

    return [Alternative(title, arguments, tried(arguments)) for title, arguments in doubt.choices.items()]
