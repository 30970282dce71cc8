"""Which columns of a log hold the rolls, judged by their names and their contents."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from ..inputs import InputError, quoted
from .cells import is_date, is_failed_number, is_two_digit_pair, value_of
from .log import MAX_FACE, Value
from .sources import MAX_COLUMNS, Row

_ROLES = {
    "count": r"counts?|freq\w*|times|tally|occurr\w+|observed|qty|quantity|anzahl|häufigkeit|(number|no|num) of \w+",
    "other": r"notes?|comments?|remarks?|time\w*|date|datum|zeit|shooter|point|bets?|stake|bankroll|balance|pay\w*|"
    r"profit|wins?|won|index|idx|id|nr|seat|expected|percent\w*|probability|sides|running|cumulative|hour|minute|"
    r"difference|diff|product|max|min|hard|doubles?|(roll|throw) (no|num|number)",
    "total": r"sums?|totals?|\w*summe|somme|suma|somma|gesamt",
    "batch": r"trial|experiment|session|run|set|day|test|sample|group|batch|before|after|hand|game|round|table|player",
    "die": r"die|dice|d|faces?|pips|red|blue|white|green|black|yellow|left|right|first|second|st|nd|würfel|rot|weiß|"
    r"weiss|blau|dé|dado|high\w*|low\w*",
}
_PATTERNS = {role: re.compile(rf"\b(?:{words})\b") for role, words in _ROLES.items()}
_ORDINALS = [
    re.compile(rf"(?<!\d){digit}(?!\d)|(?<![a-z])(?:{words})(?![a-z])")
    for digit, words in ((1, "a|one|first"), (2, "b|two|second"))
]


@dataclass(frozen=True)
class Column:
    """One column, as a sample of the rows shows it."""

    place: int
    name: str
    cells: list[str]

    @property
    def label(self) -> str:
        return quoted(self.name) if self.name else f"column {self.place + 1}"

    @cached_property
    def role(self) -> str | None:
        """What its name says it is."""
        spaced = (
            re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", self.name[:200]).replace("#", " nr ").replace("%", " percent ")
        )
        words = " ".join(re.findall(r"[^\W\d_]+", spaced.lower()))
        if re.search(r"(die|dice) ?#", self.name.lower()) or re.fullmatch(
            r"[abxy]|(roll|throw|r)\W?[12ab]", self.name.lower()
        ):
            return "die"
        return next((role for role, pattern in _PATTERNS.items() if pattern.search(words)), None)

    @property
    def ordinal(self) -> int | None:
        """0 or 1, if its name says that it is the first die or the second."""
        return next((at for at, pattern in enumerate(_ORDINALS) if pattern.search(self.name.lower())), None)

    @cached_property
    def values(self) -> list[Value | None]:
        return [value_of(cell) for cell in self.cells]

    @cached_property
    def numbers(self) -> list[int]:
        return [value for value in self.values if isinstance(value, int)]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @cached_property
    def holds_pairs(self) -> bool:
        written = sum(isinstance(value, tuple) for value in self.values)
        return written > self.filled / 2 or looks_like_two_digit_pairs(Counter(self.numbers))

    @property
    def holds_rolls(self) -> bool:
        small = sum(1 <= number <= MAX_FACE for number in self.numbers)
        return self.holds_pairs or small > self.filled / 2

    @property
    def holds_dates(self) -> bool:
        serials = sum(36_000 < number < 60_000 for number in self.numbers)
        return serials + sum(map(is_date, self.cells)) > self.filled / 2

    @cached_property
    def is_index(self) -> bool:
        """Whether it counts up or down one at a time, perhaps starting over now and then."""
        steps = list(pairwise(self.numbers))
        ups, downs = (sum(after - before == way for before, after in steps) for way in (1, -1))
        restarts = sum(after in (0, 1) and after <= before for before, after in steps)
        if len(steps) < 7:
            named = self.role != "die" and bool(self.name) and self.numbers[:1] in ([0], [1])
            return ups == len(steps) >= (1 if named else 6 if self.role == "die" else 3)
        return max(ups, downs) >= 0.9 * len(steps) or (ups + restarts == len(steps) and ups > len(steps) / 2)

    @property
    def never_falls(self) -> bool:
        """As a shooter's or a session's number does."""
        return len(self.numbers) >= 12 and self.numbers == sorted(self.numbers)


def looks_like_two_digit_pairs(seen: Counter[int]) -> bool:
    pairs = [(value, times) for value, times in seen.items() if is_two_digit_pair(value)]
    return sum(times for _, times in pairs) > 0.8 * seen.total() and any(value > MAX_FACE for value, _ in pairs)


@dataclass(frozen=True)
class Grid:
    """The top of a log: where its data start, and its columns."""

    first_line: int
    columns: list[Column]
    ragged: bool
    passed_over: list[Row]
    """Rows above the data that may have been meant as rolls."""
    idle_dice: list[Column]
    """Columns that are named as dice, but hold no rolls."""

    @property
    def named(self) -> bool:
        return any(column.name for column in self.columns)

    def pick(self, wanted: Sequence[int | str]) -> list[Column]:
        """Columns by name, or by number from 1."""
        known = {column.name.lower(): column for column in self.columns if column.name}
        known |= {str(column.place + 1): column for column in self.columns}
        for name in wanted:
            if str(name).strip().lower() not in known:
                raise InputError(f"There is no column {quoted(name)}; there are {listing(self.columns)}.")
        return list({column.place: column for column in (known[str(name).strip().lower()] for name in wanted)}.values())


def listing(columns: Sequence[Column]) -> str:
    labels = [column.label for column in columns[:8]] + ["more"] * (len(columns) > 8)
    return " and ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))


def grid(sample: list[Row]) -> Grid:
    """The data start at the first row with numbers where most rows have them; the header is just above."""
    numeric = [{at for at, cell in enumerate(cells[:MAX_COLUMNS]) if value_of(cell) is not None} for _, cells in sample]
    filled = Counter(at for places in numeric for at in places)
    usual = {at for at, rows in filled.items() if rows > sum(map(bool, numeric)) / 2}
    start = next((at for at, places in enumerate(numeric) if places and len(places & usual) > len(usual) / 2), None)
    if start is None:
        start = next((at for at, places in enumerate(numeric) if places), min(1, len(sample) - 1))
    data = [cells for (_, cells), places in zip(sample[start:], numeric[start:], strict=True) if places or not usual]
    width = min(MAX_COLUMNS, max(map(len, data)))
    under, names = _header([cells for _, cells in sample[:start]], usual, width)
    columns = [
        Column(
            at, names[at].strip(" \t\"'") if at < len(names) else "", [row[at] if at < len(row) else "" for row in data]
        )
        for at in range(width)
    ]
    widths = Counter(len(places) for places in numeric[start:] if places)
    ragged = max(widths.values(), default=0) < 0.7 * widths.total()
    passed_over = [sample[at] for at in range(under, start) if numeric[at] & usual or (names and len(usual) == 1)]
    idle = [column for column in columns if column.role == "die" and not column.holds_rolls]
    return Grid(sample[start][0], [column for column in columns if column.filled], ragged, passed_over, idle)


def _header(above: list[list[str]], usual: set[int], width: int) -> tuple[int, list[str]]:
    """The place of the row beneath the header, and the names in the header. Rows of units or dashes are no header."""
    candidates = []
    for under, cells in reversed(list(enumerate(above, 1))[-3:]):
        if len(cells) > width:  # split on spaces, "Die 1" has become two cells
            cells = re.split(r"\t(?![\d#]\b|#)", "\t".join(cells).strip())
        named = {at for at, cell in enumerate(cells) if re.search(r"[^\W\d_]|#", cell) and not is_failed_number(cell)}
        if (
            len(named & usual) >= max(1, len(usual) - 1)
            and len(named) >= min(2, len(usual))
            and len(cells) <= width + 3
        ):
            candidates.append((under, [cell.replace("\t", " ") for cell in cells]))
    known = [(under, names) for under, names in candidates if any(Column(0, name, []).role for name in names)]
    return next(iter(known or candidates), (0, []))


def sum_of_two(columns: list[Column]) -> tuple[Column, Column, Column] | None:
    """Two columns, and a third that is nearly always their sum."""
    for first, second in combinations(columns[:12], 2):
        sums = [
            a + b if isinstance(a, int) and isinstance(b, int) else -1
            for a, b in zip(first.values, second.values, strict=True)
        ]
        for total in columns[:12]:
            if sum(a == b for a, b in zip(sums, total.values, strict=True)) > 0.7 * len(sums):
                return first, second, total
    return None
