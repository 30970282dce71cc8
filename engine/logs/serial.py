"""Whether a throw depends on the last. Both tests take the dice's own loading as given, so loading alone passes."""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import scipy

from ..explore import chi_square

FEWEST = 8
"""Each cell of the table of what follows what must expect this many throws."""
MOST_BANDS = 12
CAUTION = 4 / 3
"""Both tests are approximate, so their p-values are raised by this factor to keep false alarms under the level."""


class Followers(NamedTuple):
    bands: list[list[int]]
    seen: np.ndarray
    expected: np.ndarray
    residuals: np.ndarray
    """Haberman's adjusted residuals: standard deviations above what independent throws would give."""


class Serial(NamedTuple):
    name: str
    labels: list[int]
    """The values that were seen."""
    table: np.ndarray
    """How often the value of each row was followed by the value of each column."""
    repeats: int
    expected_repeats: float
    p_value: float
    """The lesser of the two tests' p-values, doubled, with CAUTION."""

    @property
    def steps(self) -> int:
        return int(self.table.sum())

    def usual_repeats(self) -> tuple[int, int]:
        """The fewest and the most repeats that chance gives 19 times in 20."""
        steps, chance = self.steps, self.expected_repeats / self.steps

        def below(repeats: int) -> float:
            return float(scipy.special.bdtr(repeats, steps, chance))

        low, high = (bisect_left(range(steps), share, key=below) for share in (0.025, 0.975))
        return low, high

    def followers(self, most: int = 20) -> "Followers":
        """The table, with neighbouring values joined if there are more than `most`."""
        width = math.ceil(len(self.labels) / most)
        starts = range(0, len(self.labels), width)
        seen = np.add.reduceat(np.add.reduceat(self.table, starts, axis=0), starts, axis=1)
        rows, columns = seen.sum(axis=1) / self.steps, seen.sum(axis=0) / self.steps
        expected = self.steps * np.outer(rows, columns)
        deviation = np.sqrt(expected * np.outer(1 - rows, 1 - columns))
        bands = [self.labels[start : start + width] for start in starts]
        return Followers(bands, seen, expected, (seen - expected) / np.where(deviation, deviation, 1))


def serial(name: str, transitions: np.ndarray) -> Serial:
    """A two-sided binomial test of how often a value repeats, and a chi-square test of the whole table."""
    seen = np.flatnonzero(transitions.sum(axis=0) + transitions.sum(axis=1))
    table = transitions[np.ix_(seen, seen)]
    steps, repeats = int(table.sum()), int(np.trace(table))
    # Were the throws shuffled, this is the chance that two neighbours agree. The binomial's variance is at least
    # that of the shuffles, so the test errs towards innocence.
    counts = np.maximum(table.sum(axis=0), table.sum(axis=1)).astype(float)
    chance = min(1.0, float(counts @ (counts - 1) / max(1, counts.sum() * (counts.sum() - 1))))
    tails = (
        scipy.special.bdtr(repeats, steps, chance),
        scipy.special.bdtrc(repeats - 1, steps, chance) if repeats else 1,
    )
    p_values = [2 * float(min(tails)) if len(seen) > 1 else 1.0, *_table_test(table)]
    return Serial(
        name, seen.tolist(), table, repeats, steps * chance, min(1.0, CAUTION * min(p_values) * len(p_values))
    )


def _table_test(table: np.ndarray) -> list[float]:
    """Neighbouring values are joined into bands until no cell is too thin. Empty if there are too few throws."""
    steps, margin = table.sum(), table.sum(axis=1)
    least = max((FEWEST * steps) ** 0.5, steps / MOST_BANDS if len(table) > MOST_BANDS else 0)
    starts, held = [0], 0
    for at, times in enumerate(margin):
        held += times
        if held >= least and margin[at + 1 :].sum() >= least:
            starts.append(at + 1)
            held = 0
    if len(starts) < 2:
        return []
    bands = np.add.reduceat(np.add.reduceat(table, starts, axis=0), starts, axis=1)
    chances = np.outer(bands.sum(axis=1) / steps, bands.sum(axis=0) / steps).ravel()
    return [float(scipy.special.chdtrc((len(bands) - 1) ** 2, chi_square(bands.ravel(), chances)))]
