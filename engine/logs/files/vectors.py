"""Vectors and data frames as R, numpy or pandas print them, turned into plain lines."""

import re
from collections.abc import Iterator

Lines = Iterator[tuple[int, str]]

_POSITION = re.compile(r"\s*\[(\d+)\](?=\s+\d)")
_OPENING = re.compile(
    r"[\s>]*(?:([^\W\d][\w.]{0,30}) ?(?:<-|=) ?)?((?:c|(?:np\.)?array|tensor)\()?(?(2)|(?(1)(?=\[)|(?!)))(?=[\[\d])",
    re.IGNORECASE,
)
_SCALAR = re.compile(r"np\.[a-z]+\d\d?\(([\d.]+)\)", re.IGNORECASE)


def is_printed(top: list[str]) -> bool:
    """R starts each line with the position of its first number: [1], [26] and so on."""
    positions = [match[1] for line in top if (match := _POSITION.match(line))]
    vector = positions[:1] == ["1"] or any(_OPENING.match(line) or _SCALAR.search(line) for line in top)
    return vector or _frame_header(top) is not None


def _frame_header(top: list[str]) -> str | None:
    """A data frame's header has no name over the numbers of its rows."""
    for at, line in enumerate(top[:5]):
        rows = [row.split() for row in top[at + 1 : at + 4]]
        if re.match(r"  +[^\W\d]", line) and all(len(row) == len(line.split()) + 1 for row in rows):
            return line if [row[0] for row in rows] in (["0", "1", "2"], ["1", "2", "3"]) else None
    return None


def unwrapped(lines: Lines, top: list[str]) -> Lines:
    """A position or a name becomes a label, or a heading if the vector goes on over several lines."""
    header = _frame_header(top)
    for number, line in lines:
        line = _SCALAR.sub(r"\1", line)
        if line == header:
            line = f"index{line}"
        elif match := _POSITION.match(line):
            line = f"rolls from {match[1]}:{line[match.end() :]}"
        elif match := _OPENING.match(line):
            line = line[match.end() :]
            if match[1] and line.rstrip().endswith(","):
                yield number - 1, match[1]
            elif match[1]:
                line = f"{match[1]}: {line}"
        yield number, line.rstrip(")") if line.count(")") > line.count("(") else line
