"""Collecting a reading's entries, in two bytes a roll."""

from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ..inputs import InputError
from .cells import decode
from .files.sheet import MAX_COLUMNS
from .log import Skipped, Value
from .recognisers.reading import Entry, Found

MAX_SKIPPED = 500_000
CHUNK = 2**17
PREVIEW = 12


@dataclass
class Tape:
    """What one die showed: codes in the order thrown, and codes that came with a count."""

    codes: "array[int]" = field(default_factory=lambda: array("H"))
    counted: Counter[int] = field(default_factory=Counter)

    def chunks(self) -> Iterator[np.ndarray]:
        codes = np.frombuffer(self.codes, dtype=np.uint16)
        return (codes[start : start + CHUNK] for start in range(0, len(codes), CHUNK))

    def values(self) -> Counter[Value]:
        """How often each value came. One that a tally lists with a count of 0 is kept."""
        seen = self.counted.copy()
        for chunk in self.chunks():
            times = np.bincount(chunk)
            seen.update(dict(zip(np.flatnonzero(times).tolist(), times[times > 0].tolist(), strict=True)))
        return Counter({decode(code): times for code, times in seen.items()})


@dataclass
class Gathered:
    tapes: dict[str, Tape]
    skipped: list[Skipped]
    first: list[Entry]


def gather(found: Found) -> Gathered:
    tapes: dict[str, Tape] = {}
    skipped: list[Skipped] = []
    first: list[Entry] = []
    spellings: dict[str, Tape] = {}
    for entry in found:
        if isinstance(entry, Skipped):
            note_skipped(skipped, entry)
            continue
        line, die, codes, times = entry
        tape = spellings.get(die)
        if tape is None:
            name = next((name for name in tapes if name.lower() == die.lower()), die)
            tape = spellings[die] = tapes.setdefault(name, Tape())
            if len(tapes) > MAX_COLUMNS:
                raise InputError(f"This log names more than {MAX_COLUMNS} dice, which is the limit.")
        if times == 1:
            tape.codes.extend(codes)
        else:
            tape.counted[codes[0]] += times
        if len(first) < 4 * PREVIEW and codes:
            first.append((line, die, codes[: 4 * PREVIEW], times))
    return Gathered(tapes, skipped, first)


def note_skipped(skipped: list[Skipped], entry: Skipped) -> None:
    skipped.append(entry)
    if len(skipped) > MAX_SKIPPED:
        raise InputError(
            f"More than {MAX_SKIPPED:,} things in this log are not rolls, which is the limit. The first is on line "
            f"{skipped[0].line}: {skipped[0].reason}."
        )
