"""A roll a line: which columns hold the dice, among indices, dates, modifiers and sums."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

from ...inputs import InputError
from ..cells import is_formula, is_pair_as_time
from ..columns import Column, adds_up, labels, places
from ..grid import Grid
from ..log import Arguments, Options, capital
from ..names import are_numbered, notation, ordinal, says, says_experiment, says_roll
from .labels import names_dice, with_labels
from .lines import Picked, from_lines
from .reading import Page, Reading

Guess = tuple[list[Column], Column | None, str]
"""The columns of rolls, a sum to check them against, and the evidence."""


def roll_a_line(page: Page) -> Iterator[Reading]:
    options, grid = page.options, page.grid
    if options.columns:
        rolls, check, evidence = grid.pick(options.columns), None, "The columns were given."
    elif found := _candidates(grid, options):
        rolls, check, evidence = _choose(grid, found, options)
        if [ordinal(column.name) for column in rolls] == [1, 0]:
            rolls = rolls[::-1]
    else:
        return
    settled = options.columns or options.kind in ("faces", "totals", "successes") or (options.kind and len(rolls) == 2)
    if len(rolls) > 1 and not settled and (doubt := _why_not_a_pair(rolls, grid.named, check)):
        yield from _choices(page, rolls, doubt)
        return
    two = len(rolls) == 2 and not rolls[0].holds_pairs
    small = all(max(column.numbers, default=0) <= 6 for column in rolls)
    as_pair = two and (options.kind in (None, "pairs") or (options.kind == "totals" and small) or check is not None)
    if options.kind == "pairs" and not as_pair and not rolls[0].holds_pairs:
        raise InputError("Pairs need two columns of faces, or one column of cells such as 3-4.")
    apart = len(rolls) > 1 and not as_pair and options.kind != "totals" and not rolls[0].holds_pairs
    picked = Picked(rolls, as_pair, check=check, apart=apart and options.by != [])
    yield from with_labels(page, picked, partial(_reading, page, evidence))


def _reading(page: Page, evidence: str, picked: Picked) -> Reading:
    grid, where = page.grid, f"one roll a line, from {labels(picked.rolls)}"
    if picked.by:
        where += f", for each {labels(picked.by)}"
    if picked.check:
        where += f", checked against {picked.check.label}"
    notices = []
    if grid.idle_dice and len(picked.rolls) == 1 and not picked.rolls[0].holds_pairs and not page.options.columns:
        notices.append(f"No rolls could be read in {labels(grid.idle_dice)}, so these are not taken as pairs.")
    return Reading(
        "A roll a line",
        {"layout": "rows"},
        where,
        lambda: from_lines(page, picked),
        [evidence],
        names=[column.name for column in picked.rolls],
        unused=grid.unused(picked.used),
        notices=notices,
    )


def _candidates(grid: Grid, options: Options) -> list[Column]:
    """Columns that may hold rolls. A doubtful one counts only where there is no better."""
    by = grid.pick(options.by or [])
    found = [
        column
        for column in grid.main
        if (column.may_hold_rolls or (column.role == "die" and len(column.numbers) > column.filled / 5))
        and not (column.is_index or column in by or names_dice(column))
        and (column.role not in ("other", "count", "modifier") or len(grid.columns) == 1)  # a title may say anything
        and not (column.role == "batch" and (column.never_falls or column.is_calendar))
    ]
    named = [it for it in found if it.role in ("die", "total", "successes") or says_roll(it.name)]
    found = [it for it in found if it in named or it.holds_rolls] or found
    spoilt = any(it.mostly(is_formula) or it.mostly(is_pair_as_time) for it in grid.columns if it.role != "other")
    if spoilt and not named and all(it.never_falls or it.is_running_count or it.role for it in found):
        return []
    steady = [it for it in found if it.role != "die" and (it.is_calendar or (it.is_running_count and it.name))]
    steady += [it for it in found if it.role != "die" and it.never_falls and it.highest > 12]
    return [column for column in found if column not in steady] or found


def _choose(grid: Grid, found: list[Column], options: Options) -> Guess:
    totals = [column for column in found if column.role == "total" and not column.holds_pairs]
    check = totals[0] if totals else None
    if options.kind == "totals" and check:
        return totals, None, "The header names the totals."
    modifiers = [column for column in grid.columns if column.role == "modifier"]
    for column, total in ((a, b) for a in found[:12] for b in found[:12] if a is not b and modifiers):
        if adds_up(total, [column, *modifiers]):
            return [column], None, f"{capital(total.label)} is {column.label} with a modifier added."
    for column, added, total in permutations(found[:6], 3):
        if _may_modify(added, column) and column.highest > 6 and adds_up(total, [column, added]):
            return [column], None, f"{capital(total.label)} is {column.label} with a modifier added."
    dice = [column for column in found if column.role == "die" and not column.holds_pairs]
    pairs = [column for column in found if column.holds_pairs and (len(dice) < 2 or column.role == "die")]
    if len(pairs) == 1:
        return pairs, None if modifiers else check, f"{capital(pairs[0].label)} holds pairs."
    if not pairs and options.kind != "faces":
        for terms in combinations(found[:12], 2):
            if total := next((it for it in found[:12] if it not in terms and adds_up(it, terms)), None):  # type: ignore[assignment]
                return list(terms), total, f"{capital(total.label)} is the sum of {labels(terms)}."
    rest = pairs or [column for column in found if column not in totals]
    rest = [it for it in rest if len(rest) < 4 or it.name or not adds_up(it, [o for o in rest if o is not it][:30])]
    if not pairs and (len(dice) >= 2 or (len(dice) == 1 and all(column.role for column in rest))):
        rest = dice + [it for it in rest if it not in dice and says_experiment(it.name)]
    elif len(rest) > 2 and len(moving := [column for column in rest if not column.never_falls]) == 2:
        rest = moving
    natural = [column for column in rest if says_roll(column.name) and check and column.highest > 6]
    if check and len(rest) < 2 and len(totals) == 1 and not dice and not natural:
        return totals, None, "The header names the totals."
    rest = rest or totals
    checked = check if len(rest) == 2 and check not in rest and not modifiers and options.kind != "faces" else None
    return rest, checked, "The header names the dice." if rest == dice else "No other column looks like rolls."


def _may_modify(added: Column, column: Column) -> bool:
    return added.role != "die" and not says_roll(added.name) and added.highest <= column.highest / 2


def _why_not_a_pair(columns: list[Column], named: bool, check: Column | None) -> str | None:
    if len(columns) > 2:
        return "there are more than two"
    first, second = columns
    if first.holds_pairs:
        return "each holds pairs already"
    names = [first.name, second.name]
    sizes = {None if are_numbered(names) else notation(name) for name in names}
    low, high = sorted(column.highest for column in columns)
    if len(sizes - {None}) > 1 or (high > 6 and low <= 0.67 * high and min(first.filled, second.filled) >= 20):
        return "they are of different sizes"
    if check:
        alike = says_roll(first.name) == says_roll(second.name) or first.role == second.role
        return None if alike and not (second.name and _may_modify(second, first)) else "one of them may be a modifier"
    if abs(first.filled - second.filled) > max(2, 0.1 * len(first.cells)):
        return "they differ in length"
    if any(map(says_experiment, names)):
        return "their names set one against the other"
    if first.role == second.role == "die":
        return None
    if any(column.never_falls or column.is_running_count for column in columns):
        return "one of them counts upwards, like a shooter's number"
    if any(sum(number > 6 for number in column.numbers) > 0.1 * len(column.numbers) for column in columns):
        return "they hold numbers above 6"
    if any(column.numbers.count(0) > max(1, 0.1 * len(column.numbers)) for column in columns):
        return "one of them is often 0, like a modifier"
    return "their names do not say that they are dice" if named and first.name and second.name else None


def _choices(page: Page, columns: list[Column], why: str) -> Iterator[Reading]:
    choices: dict[str, Arguments] = {}
    every = places(columns)
    if columns[0].holds_pairs:
        choices["All are throws of the same dice"] = {"layout": "stream", "columns": every}
    else:
        choices["Each column is a separate die"] = {"kind": "faces", "columns": every}
        if len(columns) % 2 == 0 < len(columns) - 2 and len({column.name for column in columns}) == 2:
            choices["Each two columns are one throw"] = {"layout": "stream", "kind": "pairs", "columns": every}
        elif len(columns) == 2 or not any(notation(column.name) for column in columns):
            choices[f"{capital(labels(columns[:2]))} are one throw"] = {"kind": "pairs", "columns": every[:2]}
        if all(column.highest > 6 and 1 not in column.numbers for column in columns):
            choices["All are totals"] = {"kind": "totals", "columns": every}
        elif not any(notation(it.name) or says(it.name, "die|dice|d") for it in columns):
            choices["All are rolls of one die"] = {"layout": "stream", "columns": every}
    choices |= {f"Only {column.label}": {"columns": places([column])} for column in columns[:4]}
    doubt = f"{capital(labels(columns))} may be separate experiments rather than the two dice of one throw: {why}."
    base = _reading(page, "", Picked(columns))
    for title, arguments in choices.items():
        yield replace(base, title=title, arguments={"layout": "rows"} | arguments, doubt=doubt)
