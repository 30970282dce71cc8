"""The logs in a scenario, which of them is judged, and the user's say in how it is read."""

from typing import Any, NamedTuple

from engine import AmbiguousLogError, InputError, RollLog, read_rolls
from engine.inputs import as_int, one_of
from engine.logs import OVERRULES, Alternative, alternatives

from ...formats import as_csv
from ...room import Action, Download
from ...scenario import Changes, Field, Scenario
from . import shelf
from .fields import DIGESTS, FILE_NAME, JUDGED, READINGS, TAPPED, write_overrules
from .samples import SAMPLES

_TAP_COLUMNS = ("die1", "die2")
_TAP_READING: dict[str, Any] = {"kind": "pairs", "layout": "rows", "columns": _TAP_COLUMNS, "sides": 6}


class Source(NamedTuple):
    name: str
    label: str
    data: bytes | str | None
    """None while the server waits for the browser to send it again."""
    fields: tuple[Field[Any], ...] = ()
    """Those that hold it."""

    @property
    def reading(self) -> Field[dict[str, Any]]:
        return READINGS[self.name]


class Question(NamedTuple):
    cause: str
    answers: list[Alternative]


def _taps_as_csv(scenario: Scenario) -> str:
    return as_csv(_TAP_COLUMNS, scenario[TAPPED])


def sources(scenario: Scenario) -> list[Source]:
    found, chosen = [], scenario[JUDGED]
    if digest := scenario[DIGESTS["file"]]:
        label = f"The file “{scenario[FILE_NAME]}”"
        found.append(Source("file", label, shelf.get(digest), (DIGESTS["file"], FILE_NAME)))
    if digest := scenario[DIGESTS["paste"]]:
        found.append(Source("paste", "The pasted rolls", shelf.get(digest), (DIGESTS["paste"],)))
    if scenario[TAPPED] or chosen == "taps":
        found.append(Source("taps", "The tapped rolls", _taps_as_csv(scenario), (TAPPED,)))
    if chosen in SAMPLES:
        found.append(Source(chosen, f"A sample: {SAMPLES[chosen].label}", SAMPLES[chosen].text()))
    return found


def judged(scenario: Scenario) -> Source | None:
    found = sources(scenario)
    return next((source for source in found if source.name == scenario[JUDGED]), found[-1] if found else None)


def read(source: Source, overrules: dict[str, Any]) -> RollLog | Question | InputError:
    data = source.data or b""
    known = (
        _TAP_READING if source.name == "taps" else {"kind": SAMPLES[source.name].kind} if source.name in SAMPLES else {}
    )
    try:
        return read_rolls(data, **known | overrules)
    except AmbiguousLogError as doubt:
        return Question(doubt.cause, alternatives(data, doubt))
    except InputError as refusal:
        return refusal


def as_text(value: Any) -> str:
    """An overrule as its control holds it."""
    if isinstance(value, list):
        return ",".join(map(str, value)) or "none"
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _overrule(scenario: Scenario, name: str, keyword: str, text: str) -> Changes:
    """Empty text leaves it to the reader again."""
    reading, text = READINGS[one_of(name, "The log", READINGS)], text.strip()
    overrules = scenario[reading] | {one_of(keyword, "The overrule", OVERRULES): text}
    if not text:
        del overrules[keyword]
    elif keyword in ("columns", "by"):
        overrules[keyword] = [it.strip() for it in text.replace(";", ",").split(",") if it.strip() not in ("", "none")]
    elif keyword == "unordered":
        overrules[keyword] = bool(as_int(text, "It", 0, 1))
    return {reading.name: write_overrules(overrules)}


OVERRULE = Action("overrule", _overrule)
TAPS_CSV = Download("rolls.csv", _taps_as_csv)
