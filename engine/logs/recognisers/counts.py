"""Counts in the order of their faces, with no labels or with labels in words."""

import statistics
from collections import Counter
from collections.abc import Iterator

from ..cells import FIRST_PAIR, count_of, has_number
from ..columns import SMALL, looks_like_two_digit_pairs
from ..log import MAX_FACE, Skipped
from ..names import role_of, says
from ..summaries import LISTS
from .reading import Entry, Found, Page, Reading
from .tables import USUAL_RUNS, counts_in, face_named, others

SIX_TOTALS = 55
"""Six throws of two dice seldom add up to so much."""


def counts_by_name(page: Page) -> Iterator[Reading]:
    """Lines such as "Ones, 17", "2s: 20" or "Face 3: 15"."""
    sample = page.sheet.sample
    if page.options.columns or len(sample) > 2 * SMALL:
        return
    entries: list[Entry] = []
    rest: list[str] = []
    for line, row in sample:
        cells = [cell for cell in row if cell.strip(" =-")]
        for at in range(1, min(3, len(cells))):
            label = " ".join(cells[:at]).strip(" :=")
            named = count_of(label) is None and not says(label, "nr|no|n|a") and face_named(label)
            if named and (times := count_of(cells[at])) is not None:
                entries.append((line, "", [named], times))
                rest += cells[at + 1 :]
                break
    if [codes[0] for _, _, codes, _ in entries] in LISTS and len(sample) < len(entries) + 6:
        found: Found = [*others(sample, {entry[0] for entry in entries}), *entries]
        evidence, where = ["Each line names a face or a total, in order."], "counts beside the names of their rolls"
        unused = ["what follows the first count of each line"] * bool(rest)
        yield Reading("A tally", {"layout": "counts"}, where, lambda: found, evidence, unused=unused, in_order=False)


def bare_counts(page: Page) -> Iterator[Reading]:
    """One count for each face, or for each total from 2 to 12, with no labels."""
    sample, options = page.sheet.sample, page.options
    if options.columns or len(sample) > MAX_FACE + 10:
        return
    rows = [(line, cells) for line, cells in sample if counts_in(cells) * 2 >= sum(map(bool, map(str.strip, cells)))]
    found = [(line, cell) for line, cells in rows for cell in cells if cell.strip() and count_of(cell) is not None]
    counts = [count_of(cell) or 0 for _, cell in found]
    if not 2 <= len(counts) <= MAX_FACE or len(rows) not in (1, len(counts)):
        return
    if any(has_number(cell) and count_of(cell) is None for _, cells in rows for cell in cells):
        return
    words = [
        " ".join(cell for cell in cells if count_of(cell) is None or line not in dict(rows)) for line, cells in sample
    ]
    said = any(role_of(text) == "count" and len(text.split()) <= 3 and not has_number(text) for text in words)
    sure = options.layout == "counts"
    if not sure:
        small = 12 if len(counts) == 6 else SMALL
        spread, large = 2.5 if len(counts) < SMALL else 1.7, statistics.median(counts) > MAX_FACE
        rest = sorted(counts)[:-1] if max(counts) > MAX_FACE else counts  # one face may be heavily loaded
        level = large or len(counts) in (6, 11) or statistics.pstdev(rest) < spread * statistics.fmean(rest) ** 0.5
        many = max(counts) > small or (len(counts) == 6 and sum(counts) >= SIX_TOTALS)
        if (
            len(counts) not in USUAL_RUNS
            or counts[-1] - counts[0] == len(set(counts)) - 1 == len(counts) - 1
            or not (said or (many and level))
        ):
            return
        if not said and (looks_like_two_digit_pairs(Counter(counts)) or all(map(_is_run_of_faces, counts))):
            return
        sure = large or (said and len(counts) <= SMALL)
    start = 2 if options.kind == "totals" or (len(counts) == 11 and options.kind is None) else 1
    entries: list[Entry | Skipped] = [*others(sample, {line for line, _ in rows})]
    entries += [(line, "", [start + at], counts[at]) for at, (line, _) in enumerate(found)]
    what = f"the {'totals' if start == 2 else 'faces'} {start} to {start + len(counts) - 1}"
    doubt = None if sure else f"These {len(counts)} numbers may be the counts of {what}, or {len(counts)} rolls."
    evidence = [f"There are just {len(counts)} numbers, the largest {max(counts):,}."]
    names = ["total" if start == 2 else f"d{len(counts)}"]
    where = f"the counts of {what}, in order"
    yield Reading(
        f"Counts of {what}", {"layout": "counts"}, where, lambda: entries, evidence, doubt, names, in_order=False
    )


def _is_run_of_faces(number: int) -> bool:
    """As 341526 is: rolls written with nothing between them."""
    return number >= FIRST_PAIR and not str(number).strip("123456")
