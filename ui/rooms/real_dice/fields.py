"""The throws tapped in, and the prior's strength."""

from engine import InputError
from engine.logs import PRIOR, read_prior

from ...scenario import Field
from ...scenario.text import MAX_TEXT


def _read_throws(text: str) -> tuple[tuple[int, int], ...]:
    """Two digits a throw."""
    if len(text) > MAX_TEXT:
        raise InputError(f"At most {MAX_TEXT // 2:,} throws can be tapped in. Download them, and start again.")
    if len(text) % 2 or text.strip("123456"):
        raise InputError("Tapped throws are pairs of digits from 1 to 6.")
    return tuple((int(first), int(second)) for first, second in zip(text[::2], text[1::2], strict=True))


PRIOR_ROLLS = Field("prior", str(PRIOR), read_prior)
TAPPED = Field("tapped", "", _read_throws, lambda throws: "".join(f"{a}{b}" for a, b in throws), kept=True)
FIELDS = (PRIOR_ROLLS, TAPPED)
