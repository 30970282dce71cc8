"""From a reading to a RollLog: the counts, the order, and an account of everything that is not a roll."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, islice

from ..inputs import InputError, quoted
from .cells import decode, encode, has_number
from .files.sheet import joined
from .gathering import PREVIEW, Gathered, Tape, gather, note_skipped
from .grid import SUMMARY, TITLE
from .log import AmbiguousLogError, Example, Options, RollLog, Skipped, Value, pair_table, written
from .meaning import interpret
from .models import Meaning
from .names import are_numbered, notation
from .order import is_sorted, transitions
from .recognisers import why_nothing
from .recognisers.chat import TALK
from .recognisers.reading import Page, Reading
from .recognisers.streams import HEADING

MAX_COUNT = 10**12
UNEXPLAINED = 0.25
"""If more than this share of a log's numbers are neither rolls nor accounted for, the reader asks."""
EXAMPLES = 5

_MARKED_ROLL = re.compile(r"[1-9]\d?[^\d\s]{1,3}|[^\d\s-]{1,2}[1-9]\d?")
"""Such as 6p. If only some values are marked, leaving them out would make fair dice look loaded."""


def assemble(page: Page, recogniser: str, reading: Reading) -> RollLog:
    options, found = page.options, gather(reading.entries())
    values = {name: tape.values() for name, tape in found.tapes.items()}
    meanings = _meanings(page, reading, {name: seen for name, seen in values.items() if seen.total()})
    parts = {
        name: part
        for name, meaning in meanings.items()
        if (part := _part(found.tapes[name], values[name], meaning, reading, options)).counts
    }
    strays = _strays(reading, values, meanings, found.skipped)
    skipped = sorted([*page.sheet.comments.values(), *strays], key=lambda it: it.line)
    if not parts:
        lost = [it for it in strays if it.reason != TITLE]
        cause = why_nothing(page)
        plain = lost and cause.startswith("No rolls were found.")
        raise InputError(f"No rolls were found: line {lost[0].line} is {lost[0].reason}." if plain else cause)
    log = _whole(parts) if len(parts) > 1 else next(iter(parts.values()))
    if log.count > MAX_COUNT:
        raise InputError(f"This log counts more than {MAX_COUNT:,} rolls, which is the limit.")
    meaning = meanings[next(iter(parts))]
    accounted = (TITLE, SUMMARY, HEADING, TALK)
    lost = [it for it in strays if it.reason not in accounted and has_number(it.text)]
    chosen = options.kind or options.sides or options.columns or options.by
    marked = sum(bool(_MARKED_ROLL.fullmatch(it.text)) for it in lost)
    if not chosen and (len(lost) > max(3, UNEXPLAINED * (log.count + len(lost))) or marked > max(3, log.count / 30)):
        raise AmbiguousLogError(
            f"Read as {reading.where}, this log has {log.count:,} rolls but leaves {len(lost):,} other entries "
            f"unexplained, the first on line {lost[0].line}: {quoted(lost[0].text)} is {lost[0].reason}.",
            {f"{meaning.title}, skipping the rest": reading.arguments | {"kind": log.kind}},
        )
    by_name = {name.lower(): meaning for name, meaning in meanings.items()}
    first = [
        roll
        for _, die, codes, _ in found.first
        if reading.in_order and die.lower() in by_name
        for code in codes
        for roll in by_name[die.lower()].rolls(decode(code))
    ]
    return replace(
        log,
        reading=reading.where,
        recogniser=recogniser,
        evidence=[*reading.evidence, _extent(log, meaning, len(lost))],
        first_rolls=first[:PREVIEW],
        examples=_examples(page, found, by_name, reading.in_order),
        skipped=skipped,
        unused=reading.unused + ["the modifier after each roll"] * meaning.modified,
        notices=[*reading.notices, *_notices(log, meaning, reading, lost, strays, options)],
    )


def _meanings(page: Page, reading: Reading, values: dict[str, Counter[Value]]) -> dict[str, Meaning]:
    """Of each die that is wanted."""
    options = page.options
    titles = " ".join(joined(cells) for line, cells in page.sheet.sample[:5] if line < page.grid.first_line)
    titles = "" if are_numbered([titles]) else titles
    if len(values) < 2:
        return {
            name: interpret(seen, [name] if name else reading.names, titles, options) for name, seen in values.items()
        }
    sizes = {name: None if are_numbered(list(values)) else notation(name) for name in values}
    if wanted := [name for name, size in sizes.items() if size and size[1] == options.sides]:
        values = {name: values[name] for name in wanted}
    unnamed = Counter[Value]()
    for name, seen in values.items():
        unnamed.update({} if sizes[name] else seen)
    try:
        shared = interpret(unnamed, reading.names, titles, options) if unnamed else None
    except AmbiguousLogError:
        shared = None
    meanings = {}
    for name, seen in values.items():
        if size := sizes[name]:
            kind = options.kind if size[0] == 1 or options.kind != "faces" else None
            meanings[name] = interpret(seen, [name], "", options._replace(kind=kind))
        elif shared and _could_be(shared, seen):
            meanings[name] = shared
        else:
            meanings[name] = _own_meaning(name, seen, reading, options)
    return meanings


def _could_be(meaning: Meaning, seen: Counter[Value]) -> bool:
    """Whether a die may be of the size that its companions have, though it has not shown their highest faces."""
    top = max((roll for value in seen for roll in meaning.rolls(value) if isinstance(roll, int)), default=0)
    return (
        meaning.kind != "faces"
        or meaning.sides <= 6 < top + 2
        or top > 0.84 * meaning.sides
        or (top / meaning.sides) ** min(seen.total(), 1000) > 0.002
    )


def _own_meaning(name: str, seen: Counter[Value], reading: Reading, options: Options) -> Meaning:
    try:
        return interpret(seen, reading.names if len(reading.names) == 1 else [], "", options)
    except AmbiguousLogError as doubt:
        cure = "An answer holds for every die; to give each its own, put its size in its name, as in “red d20”."
        raise AmbiguousLogError(f"{quoted(name)}: {doubt.cause} {cure}", doubt.choices) from None


def _part(tape: Tape, values: Counter[Value], meaning: Meaning, reading: Reading, options: Options) -> RollLog:
    counts = Counter[Value]()
    for value, times in (+values).items():
        for roll in meaning.rolls(value):
            counts[roll] += times
    log = RollLog(meaning.kind, dict(sorted(counts.items())), meaning.sides, meaning.dice, meaning.hits)
    if meaning.kind == "pairs" and counts:
        unordered = is_sorted(pair_table(log), reading.names) if options.unordered is None else options.unordered
        log = replace(log, unordered=bool(unordered))
    return replace(log, transitions=transitions(tape, values, meaning, log.unordered)) if reading.in_order else log


def _whole(parts: dict[str, RollLog]) -> RollLog:
    counts = sum((Counter(part.counts) for part in parts.values()), Counter())
    kinds = {part.kind for part in parts.values()}
    ordered = dict(sorted(counts.items(), key=lambda item: encode(item[0]) or 0))
    sides, dice = (max(getattr(part, name) for part in parts.values()) for name in ("sides", "dice"))
    return RollLog(kinds.pop() if len(kinds) == 1 else "faces", ordered, sides, dice, parts=parts)


def _strays(
    reading: Reading, values: dict[str, Counter[Value]], meanings: dict[str, Meaning], skipped: list[Skipped]
) -> list[Skipped]:
    """`skipped`, and the values that these dice cannot show. Finding their lines takes a second pass."""
    strays = {
        name.lower(): {
            encode(value): (written(value), meanings[name].complaint if name in meanings else f"a roll of {name}")
            for value in +seen
            if name not in meanings or not meanings[name].rolls(value)
        }
        for name, seen in values.items()
    }
    for entry in reading.entries() if any(strays.values()) else ():
        if not isinstance(entry, Skipped) and entry[3] and (own := strays[entry[1].lower()]):
            for code in filter(own.__contains__, entry[2]):
                text, reason = own[code]
                note_skipped(skipped, Skipped(entry[0], text + f" × {entry[3]:,}" * (entry[3] > 1), reason))
    return skipped


def _examples(page: Page, found: Gathered, meanings: dict[str, Meaning], in_order: bool) -> list[Example]:
    lines = [(line, list(entries)) for line, entries in groupby(found.first, lambda entry: entry[0])][:EXAMPLES]
    texts: dict[int, str] = {}
    for line, text in islice(page.sheet.lines(), 5000):
        texts.setdefault(line, text.strip()[:100])
        if line >= lines[-1][0]:
            break
    examples = []
    for line, entries in lines:
        made = []
        for _, die, codes, times in entries:
            meaning = meanings.get(die.lower())
            rolls = [written(roll) for code in codes for roll in meaning.rolls(decode(code))] if meaning else []
            label = f"{die}: " if len(found.tapes) > 1 else ""
            made += [label + " ".join(rolls) + ("" if in_order else f" × {times:,}")] * bool(rolls)
        examples.append(Example(line, texts.get(line, ""), ", ".join(made)[:100] or "skipped"))
    return examples


def _extent(log: RollLog, meaning: Meaning, lost: int) -> str:
    what = f"{len(log.parts)} dice" if log.parts else meaning.title[0].lower() + meaning.title[1:]
    return f"As {what}, this explains {log.count:,} of {log.count + lost:,} entries."


def _notices(
    log: RollLog, meaning: Meaning, reading: Reading, lost: list[Skipped], skipped: list[Skipped], options: Options
) -> list[str]:
    notices = []
    if not reading.in_order and any(it.reason not in (TITLE, SUMMARY) for it in skipped):
        notices.append("A skipped line of a tally may stand for many rolls. Check each before going on.")
    if log.unordered:
        notices.append("The pairs are sorted by size, so the two dice cannot be told apart or tested one by one.")
    if log.kind == "totals":
        dice = "two dice" if log.dice == 2 else "dice"
        notices.append(f"Totals cannot identify the {dice}: many loadings give the same totals.")
    if log.sides != 6 and options.sides is None and not log.parts:
        notices.append(f"Read as {log.sides}-sided. If that is wrong, set the number of sides.")
    if meaning.step > 1:
        notices.append("Read as a percentile die: 10 is face 1, and 00 is face 10.")
    elif meaning.zero == "highest":
        notices.append(f"The die is marked from 0, which is counted as {meaning.sides}.")
    elif meaning.zero == "lowest":
        notices.append("The die is marked from 0, so 1 is added to every face.")
    if len(lost) > max(3, log.count / 10):
        notices.append("Many lines were skipped. Check that the reading is right before trusting the verdict.")
    return notices
