"""Reading a log of rolls as people really keep one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ..inputs import InputError, as_int, as_list, one_of, quoted
from .cells import is_two_digit_pair
from .columns import Column, grid, listing
from .gathering import Found, from_rows, from_stream
from .layouts import choose
from .log import KINDS, LAYOUTS, MAX_FACE, AmbiguousLogError, Options, RollLog, Skipped, Value
from .meaning import interpret
from .sources import MAX_COLUMNS, SAMPLE, Rows, sheets
from .tables import from_table

MAX_COUNT = 10**12
PREVIEW = 12


def read_rolls(
    data: bytes | str,
    *,
    kind: str | None = None,
    layout: str | None = None,
    columns: Sequence[int | str] | None = None,
    sides: int | None = None,
    unordered: bool | None = None,
    sheet: str | None = None,
) -> RollLog:
    """Read CSV, TSV, plain text or xlsx. Each keyword overrules one guess; a real ambiguity raises InputError."""
    options = Options(
        None if kind is None else one_of(kind, "The kind", KINDS),
        None if layout is None else one_of(layout, "The layout", LAYOUTS),
        None if columns is None else as_list(columns, "The columns", MAX_COLUMNS),
        None if sides is None else as_int(sides, "The number of sides", 2, MAX_FACE),
        unordered,
    )
    found = sheets(data)
    if sheet is not None and "" not in found:
        sheet = one_of(sheet, "The sheet", found)
        found = {sheet: found[sheet]}
    logs: dict[str, RollLog | InputError] = {}
    for name, rows in found.items():
        try:
            log = _read(rows, options)
            logs[name] = replace(log, reading=f"{log.reading}, on the sheet {quoted(name)}") if name else log
        except InputError as error:
            logs[name] = error
    usable = {name: log for name, log in logs.items() if isinstance(log, RollLog | AmbiguousLogError)}
    if len(usable) > 1:
        choices = {f"The sheet {quoted(name)}": {"sheet": name} for name in usable}
        raise AmbiguousLogError(f"{len(usable)} sheets of this workbook hold rolls. Choose one.", choices)
    result = next(iter((usable or logs).values()), InputError("This workbook has no sheets."))
    if isinstance(result, InputError):
        raise result
    return result


def _read(rows: Rows, options: Options) -> RollLog:
    sample = list(islice((row for row in rows() if any(map(str.strip, row[1]))), SAMPLE))
    if not sample:
        raise InputError("No rolls were found: the log is empty.")
    may_be_table = options.layout in (None, "table") and not options.columns
    if may_be_table and (entries := from_table(sample, insist=options.layout == "table")):
        return _log(lambda: entries, "a table of counts", [], [], options, in_order=False)

    top = grid(sample)
    choice = choose(top, options)
    if choice.layout == "stream":
        stream = "a run of rolls, left to right and line by line"
        return _log(lambda: from_stream(rows(), options.kind == "pairs"), stream, [], [], options)
    two_dice = len(choice.rolls) == 2 and not choice.rolls[0].holds_pairs
    small = all(max(column.numbers, default=0) <= 6 for column in choice.rolls)
    as_pair = two_dice and (
        options.kind in (None, "pairs") or bool(choice.counts) or (options.kind == "totals" and small)
    )
    if options.kind == "pairs" and not as_pair and not choice.rolls[0].holds_pairs:
        raise InputError("Pairs need two columns of faces, or one column of cells such as 3-4.")
    reading = f"one roll a line, from {listing(choice.rolls)}"
    if choice.counts:
        reading = f"a tally of {listing(choice.rolls)}, counted in {listing(choice.counts)}"
    if choice.check:
        reading += f", checked against {choice.check.label}"
    used = [*choice.rolls, *choice.counts, choice.check]
    if unused := [column for column in top.columns if column not in used]:
        reading += f"; {listing(unused)} not used"
    apart = choice.counts or ([] if as_pair else choice.rolls)
    log = _log(
        lambda: from_rows(rows(), top, choice, as_pair), reading, choice.rolls, apart, options, not choice.counts
    )
    if choice.counts and log.skipped:
        log.notices.insert(0, "A skipped line of a tally may stand for many rolls. Check each before going on.")
    if top.idle_dice and log.kind == "faces" and not options.columns:
        log.notices.insert(0, f"No rolls could be read in {listing(top.idle_dice)}, so these are not taken as pairs.")
    return log


def _log(
    find: Callable[[], Found],
    reading: str,
    columns: list[Column],
    apart: list[Column],
    options: Options,
    in_order: bool = True,
) -> RollLog:
    seen: dict[tuple[Value, int], int] = defaultdict(int)
    skipped: list[Skipped] = []
    first: list[Value] = []
    for entry in find():
        if isinstance(entry, Skipped):
            skipped.append(entry)
            continue
        _, value, times, die = entry
        seen[value, die] += times
        if in_order and len(first) < 4 * PREVIEW:
            first.append(value)

    values = Counter[Value]()
    for (value, _), times in seen.items():
        values[value] += times
    kind, sides, digits = interpret(values, columns, options)
    rolls_in = partial(_rolls_in, kind, sides, digits)
    counts, dice = Counter[Value](), defaultdict[int, Counter[Value]](Counter)
    for (value, die), times in seen.items():
        for roll in rolls_in(value) if times else ():
            counts[roll] += times
            dice[die][roll] += times
    reason = {"pairs": "not a pair of faces from 1 to {0}", "faces": "not a face from 1 to {0}"}.get(
        kind, "not a total from 2 to {1}"
    ).format(sides, 2 * sides)
    if strays := {value for value in values if not rolls_in(value)}:
        lost = (entry for entry in find() if not isinstance(entry, Skipped) and entry[1] in strays and entry[2])
        skipped = sorted([*skipped, *(Skipped(line, written(value), reason) for line, value, _, _ in lost)])
    if not counts:
        raise InputError(
            "No rolls were found" + (f": line {skipped[0].line} is {skipped[0].reason}." if skipped else ".")
        )
    if counts.total() > MAX_COUNT:
        raise InputError(f"This log counts more than {MAX_COUNT:,} rolls, which is the limit.")

    unordered = kind == "pairs" and (_is_sorted(counts) if options.unordered is None else bool(options.unordered))
    separate = tuple((apart[die].label, dice[die]) for die in sorted(dice)) if kind == "faces" and len(dice) > 1 else ()
    preview = [roll for value in first for roll in rolls_in(value)][:PREVIEW]
    log = RollLog(kind, dict(sorted(counts.items())), skipped, sides, reading, [], preview, unordered, separate)
    return replace(log, notices=_notices(log, options))


def _rolls_in(kind: str, sides: int, digits: bool, value: Value) -> list[Value]:
    """What one value adds to the counts; nothing if these dice cannot show it."""
    if digits and isinstance(value, int):
        if not is_two_digit_pair(value):
            return []
        value = divmod(value, 10)
    if isinstance(value, int):
        possible = {"faces": 1 <= value <= sides, "totals": 2 <= value <= 2 * sides, "pairs": False}
        return [value] if possible[kind] else []
    if not all(1 <= face <= sides for face in value):
        return []
    return [value] if kind == "pairs" else [sum(value)] if kind == "totals" else list(value)


def written(value: Value) -> str:
    return str(value) if isinstance(value, int) else f"{value[0]}-{value[1]}"


def _is_sorted(counts: Counter[Value]) -> bool:
    """Whether nearly every pair has its faces in one order, too often for chance."""
    orders = Counter[bool]()
    for pair, times in counts.items():
        if isinstance(pair, tuple) and pair[0] != pair[1]:
            orders[pair[0] > pair[1]] += times
    return orders.total() >= 10 and min(orders[True], orders[False]) <= orders.total() / 30


def _notices(log: RollLog, options: Options) -> list[str]:
    notices = []
    if log.unordered:
        notices.append("The pairs are sorted by size, so the two dice cannot be told apart or tested one by one.")
    if log.kind == "totals":
        notices.append("Totals cannot identify the two dice: many loadings give the same totals.")
    if log.sides != 6 and options.sides is None:
        notices.append(f"Read as {log.sides}-sided. If that is wrong, set the number of sides.")
    if len(log.skipped) > max(3, log.count / 10):
        notices.append("Many lines were skipped. Check that the reading is right before trusting the verdict.")
    return notices
