"""Plain text as rows of cells, whatever its separator, comments and bullets."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ...progress import checkpoint
from ..cells import has_number, is_failed_number
from ..log import Skipped
from .sheet import SAMPLE, Row, Sheet
from .vectors import Lines, is_printed, unwrapped

PIECE = 2**16
"""No more characters than this are split into cells at once, which bounds the memory that a long line takes."""

_COMMENT = re.compile(r'\s*"?(?://|#(?!"?\s*[,;\t|]))|\s*"?sep=')  # but "#,die1,die2" is a header
_TRAILING_COMMENT = re.compile(r"(?<=[\d)\]])\s+(?:#|//)\s*[^\W\d_][^,;\t|]*$")
_HASH_NUMBER = re.compile(r'\s*"?#\s?\d+"?[\s,;|:.)]+\S')
_BULLET = re.compile(r"\s*(?:[-*+–—>]\s+|[•·▪◦‣●○■\uf0b7]\s*)(?:\[[ x]\]\s+)?")
_LABEL = re.compile(
    r'\s*(\d+(?=[.)]\s)|[^:,;|\t"]{1,40}(?=:\s)|(?:day|session|shooter|table|game|hand|trial|die) #?\d+(?= +\d))'
    r"[.):]?\s+(?=\S)",
    re.IGNORECASE,
)
_BRACKETED_PAIR = re.compile(r"[\[(]\s*(\d\d?)\s*[,; ]\s*(\d\d?)\s*[\])]")
_LIST_MARKS = re.compile(r"[][{}]")
_DASHED = re.compile(r"\d\d?(?: ?- ?\d\d?)*$")
_SENTENCE = re.compile(r"(?=.*[^\W\d_] \d+ [^\W\d_])[^\W\d_][\w ]*(?:, [^\W\d_][\w ]*)+[.!]?$")
"""Such as "You rolled a 3 and a 4, total 7", whose comma parts no columns."""
_SEPARATORS = ("\t", ";", "|", ",", " ")


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line)) and not is_failed_number(re.split(r"[,;|\s]", line.strip(), maxsplit=1)[0])


def is_numbered_with_hashes(lines: Iterable[str]) -> bool:
    """Whether #1, #2 and so on number the rolls, and are not comments."""
    return _most(_HASH_NUMBER, [line for line in lines if has_number(line)])


def _most(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return sum(bool(pattern.match(line)) for line in lines) > len(lines) / 2


def pieces(text: str, heads: bool = False) -> Lines:
    """The numbered lines. A long one comes in pieces cut between rolls, or with `heads` only its first piece."""
    start, number = 0, 1
    while start < len(text):
        checkpoint(start / len(text))
        reach = start + PIECE
        end = len(text) if reach + 100 >= len(text) else text.rfind("\n", start, reach + 100)
        if end >= 0:
            lines = text[start:end].split("\n")
            yield from enumerate(lines, number)
            start, number = end + 1, number + len(lines)
            continue
        cuts = (text.rfind(mark, reach - 1000, reach) for mark in ("]", ")", *_SEPARATORS))
        end = next((cut + 1 for cut in cuts if cut >= 0), reach)
        yield number, text[start:end]
        start = end
        if heads:
            start, number = text.find("\n", end) + 1 or len(text), number + 1


def text_sheet(text: str) -> Sheet:
    top = list(islice((line[:2000] for _, line in pieces(text, heads=True) if line.strip()), SAMPLE))
    hashes = is_numbered_with_hashes(top)
    marked = any(mark in text for mark in ("#", "//", "sep="))
    bullets, brackets = any(map(_BULLET.match, top)), any(mark in text for mark in "[({")
    printed = is_printed(top)
    comments: dict[int, Skipped] = {}

    def uncommented(number: int, line: str) -> str:
        start = len(line)
        if is_comment(line):
            start = start if hashes and _HASH_NUMBER.match(line) else 0
        elif match := _TRAILING_COMMENT.search(line):
            start = match.start()
        if has_number(line[start:]):
            comments[number] = Skipped(number, line[start:].strip()[:100], "a comment")
        return line[:start]

    def tidied(heads: bool = False) -> Lines:
        commented = -1
        for number, line in unwrapped(pieces(text, heads), top) if printed else pieces(text, heads):
            if number == commented:
                continue
            if marked and ("#" in line or "//" in line or "sep=" in line) and not (line := uncommented(number, line)):
                commented = number
            if bullets and (match := _BULLET.match(line)):
                line = line[match.end() :]
            if brackets and '"[' not in line and '"(' not in line:
                line = _LIST_MARKS.sub("", _BRACKETED_PAIR.sub(_hyphenated, line))
            yield number, line

    numeric = [line[:2000] for _, line in islice((it for it in tidied(True) if it[1].strip()), SAMPLE)]
    numeric = [line for line in numeric if re.search(r"[\d⚀-⚅]", line)]
    labelled = _most(_LABEL, numeric)
    separator = _separator([_LABEL.sub("", line, count=1) for line in numeric] if labelled else numeric)
    split: Callable[[Lines, str], Iterator[Row]] = _split_after_labels if labelled else _split
    if not labelled and separator != " " and '"' in text and _quotes_pair_up(tidied(), separator):
        split = _parse
    return Sheet(
        lambda: split(tidied(), separator),
        lambda: split(tidied(True), separator),
        lambda: pieces(text),
        comments,
        separator == ";",
    )


def _hyphenated(pair: re.Match[str]) -> str:
    return f"{pair[1]}-{pair[2]}"


def _separator(lines: list[str]) -> str:
    """The separator on most lines of numbers; with none, a line is one cell."""
    bare = [re.sub(r'"[^"]*"', "0", line).strip() for line in lines]
    if _most(_DASHED, bare) and any(line.count("-") > 3 and _DASHED.match(line) for line in bare):
        return "-"
    if _most(_SENTENCE, bare):
        return " "
    bare = [line for line in bare if not re.search(r"[^\W\d_]", line)] or bare if len(bare) < 12 else bare
    if sum(line.count(",") > 2 or line.count(";") > 2 or line.count("\t") > 2 for line in bare) * 2 == len(bare):
        bare = [line for line in bare if any(mark in line for mark in ",;\t")]  # a title over each line of rolls
    seen = {mark: sum(mark in line for line in bare) for mark in _SEPARATORS}
    most = max(seen.values())
    return next((mark for mark in _SEPARATORS if seen[mark] > max(0.7 * most, 0.4 * len(bare))), "\t")


def _split(lines: Lines, separator: str) -> Iterator[Row]:
    mark = None if separator == " " else separator
    return ((number, line.split(mark)) for number, line in lines)


def _split_after_labels(lines: Lines, separator: str) -> Iterator[Row]:
    """What stands before the rolls in "Roll 7: 3, 4" or "7) 3, 4" is a cell of its own, and keeps its colon."""
    mark, last = None if separator == " " else separator, 0
    for number, line in lines:
        if match := _LABEL.match(line):
            bare = match[1].isdigit() and ")" not in match[0]  # "1: 17" may be a tally, but "1) 17" is not
            rest = line[match.end() :].replace(": ", mark or " ") if bare else line[match.end() :]  # "1: 17  11: 20"
            yield number, [match[1] if bare else f"{match[1]}:", *rest.split(mark)]
        else:
            yield number, [""] * (number != last) + line.split(mark)
        last = number


def _parse(lines: Lines, separator: str) -> Iterator[Row]:
    number = 0

    def texts() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007
            yield line + "\n"

    for cells in csv.reader(texts(), delimiter=separator, skipinitialspace=True, strict=True):
        yield number, cells


def _quotes_pair_up(lines: Lines, separator: str) -> bool:
    """A stray quotation mark must not swallow the lines after it."""
    try:
        return all("".join(cells).count("\n") < 20 for _, cells in _parse(lines, separator))
    except csv.Error:
        return False
