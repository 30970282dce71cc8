"""One column of a log, judged by its name and its contents."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..inputs import quoted
from .cells import is_two_digit_pair, value_of
from .log import MAX_FACE, Value, listing
from .names import ordinal, role_of, says_experiment

SMALL = 20
"""Numbers up to this may well be rolls. Larger ones are as likely to be stakes or ages, and need a name to vouch."""


@dataclass(frozen=True, eq=False)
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
        """What its name says it is; or its signs, since nobody writes a roll as +3."""
        if self.mostly(lambda cell: cell.strip()[:1] in "+-−" and cell.strip()[1:].isdigit(), 0.2):
            return "modifier"
        return "count" if self.name.lower() in ("n", "f") and not self._counts_up else role_of(self.name)

    @property
    def _counts_up(self) -> bool:
        return all(before < after for before, after in pairwise(self.numbers))

    @cached_property
    def values(self) -> list[Value | None]:
        return [value_of(cell) for cell in self.cells]

    @cached_property
    def numbers(self) -> list[int]:
        return [value for value in self.values if isinstance(value, int)]

    @cached_property
    def signed(self) -> np.ndarray:
        """Each cell as a number that may be negative, or NaN."""
        return np.array([_signed(cell) for cell in self.cells])

    @cached_property
    def texts(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def filled(self) -> int:
        return len(self.texts)

    @property
    def highest(self) -> int:
        """Its largest number, but for a slip or two."""
        return sorted(self.numbers)[-1 - len(self.numbers) // 30] if self.numbers else 0

    def mostly(self, test: Callable[[str], object], share: float = 0.5) -> bool:
        return sum(bool(test(text)) for text in self.texts) > share * self.filled

    def within(self, low: int, high: int) -> bool:
        return sum(low <= number <= high for number in self.numbers) > self.filled / 2

    @cached_property
    def holds_pairs(self) -> bool:
        written = sum(isinstance(value, tuple) and max(value) <= SMALL for value in self.values)
        return written > self.filled / 2 or looks_like_two_digit_pairs(Counter(self.numbers))

    @property
    def holds_rolls(self) -> bool:
        return self.holds_pairs or self.within(1, SMALL)

    @property
    def may_hold_rolls(self) -> bool:
        return self.holds_pairs or self.within(0, 3 * MAX_FACE)

    @property
    def holds_words(self) -> bool:
        return self.mostly(lambda cell: value_of(cell) is None and any(map(str.isalpha, cell)))

    @cached_property
    def is_index(self) -> bool:
        """Whether it counts up or down one at a time, perhaps starting over now and then."""
        if self.role == "die" and self.highest <= 6 and (ordinal(self.name) is not None or says_experiment(self.name)):
            return False  # "die 1" may show 1, 2, 3, 4 in turn
        steps = list(pairwise(self.numbers))
        ups, downs = (sum(after - before == way for before, after in steps) for way in (1, -1))
        restarts = sum(after in (0, 1) and after <= before for before, after in steps)
        if len(steps) < 7:
            named = self.role != "die" and bool(self.name) and self.numbers[:1] in ([0], [1])
            return ups == len(steps) >= (1 if named else 6 if self.role == "die" else 3)
        return max(ups, downs) >= 0.9 * len(steps) or (ups + restarts == len(steps) and ups > len(steps) / 2)

    @property
    def never_falls(self) -> bool:
        """As a shooter's number or a running total does."""
        return len(self.numbers) >= 12 and self.numbers == sorted(self.numbers) and set(self.numbers) != {6}

    @property
    def is_running_count(self) -> bool:
        """Whether it only stands still, goes up by one, or starts over: sevens so far, or rolls since the last."""
        steps = list(pairwise(self.numbers))
        ups = sum(after - before == 1 for before, after in steps)
        return (
            len(steps) >= 11
            and ups >= 3
            and set(self.numbers) != {1, 2}
            and all(after - before in (0, 1) or after <= 1 for before, after in steps)
        )

    @property
    def is_calendar(self) -> bool:
        """Whether pairs such as 3/1 stay the same for a while or creep upwards, as dates do and rolls do not."""
        steps = list(pairwise(value for value in self.values if isinstance(value, tuple)))
        runs = (steps, [(b, a) for a, b in steps])
        onward = max(sum(a[::way] <= b[::way] for a, b in run) for way in (1, -1) for run in runs) >= 0.9 * len(steps)
        if len(steps) >= 4 and self.mostly(lambda cell: "/" in cell):
            return onward or sum(a == b for a, b in steps) > 0.6 * len(steps)
        return len(steps) >= 7 and onward and len(set(self.texts)) <= len(steps) / 2


def looks_like_two_digit_pairs(seen: Counter[int]) -> bool:
    pairs = [(value, times) for value, times in seen.items() if is_two_digit_pair(value)]
    return sum(times for _, times in pairs) > 0.8 * seen.total() and any(value > SMALL for value, _ in pairs)


def labels(columns: Sequence[Column]) -> str:
    return listing([column.label for column in columns])


def places(columns: Sequence[Column]) -> list[int]:
    """As the `columns` argument counts them."""
    return [column.place + 1 for column in columns]


def adds_up(total: Column, terms: Sequence[Column]) -> bool:
    """Whether one column is nearly always the sum of others."""
    agrees = total.signed == sum(column.signed for column in terms)
    telling = agrees[total.signed != 0]  # 0 + 0 = 0 shows nothing
    return bool(telling.sum() > 0.7 * len(telling))


def _signed(cell: str) -> float:
    text = cell.strip()
    value = value_of(text.lstrip("-−"))
    return (-value if text[0] in "-−" else value) if isinstance(value, int) else float("nan")
