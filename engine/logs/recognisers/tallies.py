"""A tally: each roll listed once, beside how often it came."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any
from unicodedata import normalize

from ...inputs import InputError
from ..cells import count_of
from ..columns import SMALL, Column, adds_up, labels, places
from ..log import MAX_FACE, capital
from ..names import ordinal
from ..summaries import LISTS
from .labels import names_dice, with_labels
from .lines import Picked, from_lines
from .reading import Page, Reading

Guess = tuple[list[Column], list[Column], str, str | None]
"""The columns of rolls and of counts, the evidence, and any doubt."""


def tally(page: Page) -> Iterator[Reading]:
    options = page.options
    if options.columns:
        picked = page.grid.pick(options.columns)
        if options.layout is None and (len(picked) < 2 or picked[-1].role != "count"):
            return
        if len(picked) < 2:
            raise InputError("A tally needs the column of rolls and then the column of counts.")
        guess: Guess | None = picked[:-1], picked[-1:], "The columns were given.", None
    else:
        guess = _by_name(page.grid.main) or _by_shape(page.grid.main, insist=options.layout == "tally")
    if guess is None:
        return
    rolls, counts, evidence, doubt = guess
    if not options.columns and [ordinal(column.name) for column in rolls] == [1, 0]:
        rolls = rolls[::-1]
    marks = ".," if page.sheet.decimal_comma else "."
    decimals = [
        it for it in counts if all(re.fullmatch(rf"\d+[{marks}]000", normalize("NFKC", text)) for text in it.texts)
    ]
    faces = len(rolls) == 1 and not rolls[0].holds_pairs and min(rolls[0].numbers, default=0) <= 1
    apart = len(counts) > 1 and (options.kind == "faces" or (faces and options.kind is None))
    chosen = Picked(rolls, len(rolls) == 2, counts, decimals, apart=apart)
    for reading in with_labels(page, chosen, partial(_reading, page, evidence)):
        yield replace(reading, doubt=reading.doubt or (None if options.layout else doubt))


def _reading(page: Page, evidence: str, picked: Picked) -> Reading:
    where = f"a tally of {labels(picked.rolls)}, counted in {labels(picked.counts)}"
    notices = [f"Counts such as {it.texts[0]} are read as decimals, not thousands." for it in picked.decimals[:1]]
    return Reading(
        "A tally",
        {"layout": "tally"} | ({"columns": places([*picked.rolls, *picked.counts])} if page.options.columns else {}),
        where + (f", for each {labels(picked.by)}" if picked.by else ""),
        lambda: from_lines(page, picked),
        [evidence],
        names=[column.name for column in picked.rolls],
        unused=page.grid.unused(picked.used),
        notices=notices,
        in_order=False,
    )


def _is_counts(column: Column) -> bool:
    counts = [count for cell in column.cells if (count := count_of(cell)) is not None]
    return (
        column.role not in ("other", "modifier")
        and len(counts) > len(column.cells) / 2
        and (any(counts) or bool(column.numbers))
    )


def _lists_rolls(column: Column) -> bool:
    dates = column.is_calendar and any(isinstance(value, tuple) and max(value) > 6 for value in column.values)
    return (
        column.may_hold_rolls
        and column.role not in ("count", "other", "modifier")
        and not (dates or names_dice(column))
    )


def _by_name(columns: list[Column]) -> Guess | None:
    counts = [column for column in columns if column.role == "count" and _is_counts(column)]
    listed = [column for column in columns if _lists_rolls(column)]
    if not counts or not listed:
        return None
    dice = [column for column in listed if column.role == "die"]
    before = [column for column in listed if column.place < counts[0].place] or listed
    named = [column for column in before if column.role not in (None, "batch")]
    plain = [column for column in before if column.role != "batch"] or before
    rolls = dice if len(dice) == 2 else named[:1] or plain[:2]
    keys = Counter(zip(*(column.cells for column in rolls), strict=True))
    once = len(keys) == keys.total()
    first = counts[0]
    if (first.is_index and len(first.numbers) > 6) or (not once and (first.is_running_count or first.never_falls)):
        return None
    grouped = [column for column in columns if column not in counts and (column in rolls or column.role != "other")]
    distinct = len(set(zip(*(column.cells for column in grouped), strict=True))) == keys.total()
    doubt = f"{capital(first.label)} may count how often each roll came, but the same rolls are listed more than once."
    sure = (
        once or len(set(keys.values())) == 1 or (distinct and not any(it.is_index for it in columns if it not in rolls))
    )
    return rolls, _own_counts(rolls[0], counts), f"{capital(first.label)} is named as a count.", None if sure else doubt


def _by_shape(columns: list[Column], insist: bool) -> Guess | None:
    columns = sorted(columns, key=lambda it: not (it.role in ("die", "total") and it.numbers in LISTS))
    listed = [column for column in columns if _lists_rolls(column)]
    others = [column for column in columns[columns.index(listed[0]) + 1 :] if _is_counts(column)] if listed else []
    if guess := _counts_first([column for column in columns if not column.holds_words]):
        return guess
    if not others or (ordinal(listed[0].name) == 0 and ordinal(others[0].name) == 1 and len(others) != 2):
        return None
    label, values = listed[0], [value for value in listed[0].values if value is not None]
    evidence = f"{capital(label.label)} lists each roll once."
    if len(listed) > 1 and len(others) == 2 and len(values) in (21, 36):
        pairs = set(zip(listed[0].values, listed[1].values, strict=True))
        if len(pairs) == len(values) and label.never_falls and label.numbers[-1] == 6:
            return listed[:2], others[1:], f"{capital(labels(listed[:2]))} list each pair once.", None
    if (
        len(listed) > 1
        and len(others) > 1
        and _ascending(list(zip(listed[0].numbers, listed[1].numbers, strict=False)))
        and len(set(values)) < len(values)
        and all(column.highest <= 6 and column.role != "batch" for column in listed[:2])
    ):
        doubt = f"{capital(labels(listed[:2]))} list pairs in order: they may be a tally, or sorted rolls."
        return listed[:2], others[1:2], "Each pair is listed once.", doubt
    counts = _own_counts(label, others)
    if insist:
        return [label], counts, "The layout was given.", None
    if len(set(values)) < len(values):
        return None
    if label.holds_pairs:
        return (
            ([label], counts[:1], evidence, None)
            if len(values) >= 15 and not label.name.lower().startswith("da")
            else None
        )
    if not 4 <= len(values) <= MAX_FACE + 1 or any(it.holds_pairs and not it.numbers for it in others):
        return None
    numbers = [count_of(cell) or 0 for column in counts for cell in column.cells[: len(values)]]
    low, high = min(label.numbers), max(label.numbers)
    if label.numbers not in (sorted(label.numbers), sorted(label.numbers)[::-1]):
        # Sorted by its counts, as a data frame's value_counts are.
        ranked = counts[0].numbers == sorted(counts[0].numbers, reverse=True) and high - low < len(values) + 2
        return ([label], counts, evidence, None) if ranked and max(numbers) > 12 and len(others) == 1 else None
    rolled = any(column.role in ("die", "total") for column in counts) and label.role not in ("die", "total")
    if len(values) > SMALL and (label.role not in ("die", "total", "successes") or rolled):
        short = len(values) in (30, 100) and low == 1 and len(others) == 1 and not label.name and 0 in numbers
        return ([label], counts, evidence, _may_number(label)) if short else None
    if label.role in ("die", "total", "successes") or (high <= SMALL and (low > 1 or max(numbers) > MAX_FACE)):
        return [label], counts, evidence, None
    if high <= SMALL and max(numbers) > SMALL and (len(values) in (4, 6, 8, 10, 12, 20) or low == 0):
        return (
            [label],
            counts,
            evidence,
            None
            if label.role != "batch" and not rolled and (len(counts) == 1 or min(numbers) > 6)
            else _may_number(label),
        )
    whole = len(values) in (4, 6, 8, 10, 12, 20) or (len(values) >= 7 and high - low >= len(values))
    if whole and high <= SMALL and len(others) == 1 and others[0].role is None and label.role != "batch":
        return [label], counts, evidence, _may_number(label)
    return None


def _counts_first(columns: list[Column]) -> Guess | None:
    """As `uniq -c` prints them, or as in "17 x 1"."""
    if len(columns) != 2 or columns[0].is_index or columns[0].name:
        return None
    counts, label = columns
    gapped = _ascending(label.numbers) and label.highest <= SMALL < counts.highest and not _ascending(counts.numbers)
    if label.numbers not in LISTS and not gapped:
        return None
    doubt = None if counts.highest > SMALL else _may_number(label)
    return [label], [counts], f"{capital(label.label)} lists each roll once.", doubt


def _ascending(values: list[Any]) -> bool:
    """Too many in strict order to have been thrown so."""
    return len(values) >= 6 and len(set(map(type, values))) == 1 and all(a < b for a, b in pairwise(values))


def _may_number(label: Column) -> str:
    ends = f"{label.numbers[0]} to {label.numbers[-1]}"
    return f"{capital(label.label)} runs from {ends}: it may list the faces of a tally, or number the rolls."


def _own_counts(label: Column, counts: list[Column]) -> list[Column]:
    """Without those that are worked out: what fair dice would give, shares, running sums and the sum of the rest."""

    def is_derived(column: Column) -> bool:
        rest, numbers = [other for other in counts if other is not column], column.numbers
        ways = [6 - abs(total - 7) for total in label.numbers]
        expected = len(set(numbers)) == 1 or (len(ways) > 4 and _are_shares(numbers, ways, sum(numbers), 1))
        running = any(numbers == list(accumulate(other.numbers)) for other in rest)
        fractions = any(count_of(text) is None for text in column.texts)
        earlier = [other.numbers for other in rest if other.place < column.place and other.numbers != numbers]
        percent = any(_are_shares(numbers, weights, 100, 0.5) for weights in earlier)
        return expected or running or percent or fractions or (len(rest) > 1 and adds_up(column, rest))

    # A perfectly level column is somebody's die, if it is named like one or there is nothing else.
    return [column for column in counts if column.role == "die" or not is_derived(column)] or counts[:1]


def _are_shares(numbers: list[int], weights: list[int], whole: int, rounding: float) -> bool:
    if len(numbers) != len(weights) or not (total := sum(weights)):
        return False
    return all(abs(it - whole * weight / total) <= rounding for it, weight in zip(numbers, weights, strict=True))
