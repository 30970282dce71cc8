"""A heading for each die, such as "Red die" or "d20", with its rolls beneath it."""

from collections.abc import Iterator

from ...inputs import quoted
from ..cells import has_number
from ..files.sheet import joined, skip
from ..log import listing
from ..names import notation, role_of
from .reading import Found, Page, Reading
from .streams import HEADING, codes_in, unused_labels, without_label


def heading(cells: list[str]) -> str:
    """Empty unless the row is a few words that name one die, and is not a header such as "Face, Count"."""
    if any(role_of(cell) == "count" for cell in cells[1:4]):
        return ""
    words = " ".join(cells[:30]).replace(":", " ").split()
    text = " ".join(words)
    one = len(words) <= 4 and sum(word.isdigit() for word in words) <= (len(words) == 2)
    return text if one and text[:1] and not words[0].isdigit() and (notation(text) or role_of(text) == "die") else ""


def heading_for_each_die(page: Page) -> Iterator[Reading]:
    options, sample = page.options, page.sheet.sample
    rolled = [at > 0 and bool(codes_in(cells)[0]) and not heading(cells) for at, (_, cells) in enumerate(sample)]
    headings = [heading(cells) for (_, cells), above in zip(sample, rolled[1:], strict=False) if above]
    names = list({name.lower(): name for name in headings if name}.values())
    if options.columns or not names:
        return
    if options.layout is None and (len(names) < 2 or sum(map(bool, headings)) > max(8, 0.6 * sum(rolled))):
        return

    def entries() -> Found:
        die = ""
        for line, cells in page.sheet.rows():
            codes, strays = codes_in(without_label(cells))
            if name := heading(cells):
                die = name
            elif die and 3 * len(strays) <= len(codes):
                yield from (skip(line, [stray], "not a roll") for stray in strays)
                yield line, die, codes, 1
            elif has_number(joined(cells)):
                yield skip(line, cells, HEADING)

    named = listing([quoted(name) for name in names])
    doubt = None if options.layout else f"The headings {named} may name separate dice."
    evidence = [f"The headings {named} each stand over rolls."]
    where = "a heading for each die, with its rolls beneath"
    yield Reading(
        "Each heading is a separate die",
        {"layout": "sections"},
        where,
        entries,
        evidence,
        doubt,
        unused=unused_labels(page),
    )
