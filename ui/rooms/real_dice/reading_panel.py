"""The ways in, how the log was read, and the user's say in that."""

from typing import Any

import streamlit as st

from engine import AmbiguousLogError, InputError, RollLog
from engine.logs import KINDS, MAX_BYTES, Alternative, written

from ... import formats, verdicts
from ...figures import Numbers, stock
from ...scenario import Scenario
from ...widgets import components, controls, messages
from .fields import DIGESTS, JUDGED, write_overrules
from .samples import SAMPLES
from .sources import OVERRULE, TAPS_CSV, Question, Source, as_text, sources

SKIPPED_SHOWN = 200
LAYOUTS = {
    "rows": "a roll a line",
    "stream": "a run of rolls",
    "tally": "a tally",
    "table": "a table of counts",
    "across": "a row for each die",
    "sections": "a heading for each die",
    "counts": "bare counts",
    "chat": "a chat log",
}
_OVERRULES: dict[str, tuple[str, dict[str, str] | str]] = {
    "kind": ("The rolls are", {kind: kind for kind in KINDS}),
    "layout": ("Laid out as", LAYOUTS),
    "columns": ("Columns", "names or numbers"),
    "by": ("Dice named in", "columns, or none"),
    "sides": ("Sides", "as found"),
    "dice": ("Dice a roll", "as found"),
    "hits": ("Faces that succeed", "as found"),
    "zero": ("0 is", {"skip": "no roll", "highest": "the highest face", "lowest": "the lowest face"}),
    "unordered": ("Pairs are", {"0": "in die order", "1": "sorted by size"}),
    "sheet": ("Sheet", "as found"),
}
"""Each one's label, and its choices or a hint of what to type."""


def in_hand(scenario: Scenario, source: Source | None) -> None:
    held = [
        {
            "name": it.name,
            "label": it.label,
            "fields": [field.name for field in (*it.fields, it.reading)],
            "missing": scenario[DIGESTS[it.name]] if it.data is None else None,
        }
        for it in sources(scenario)
    ]
    name = source.name if source else ""
    components.widget("real_dice/sources.js", "log-sources", sources=held, judged=name)
    if name == "taps":
        components.widget("real_dice/pad.js", "log-pad", file=TAPS_CSV.file_name)


def ways_in(source: Source | None) -> None:
    tapping = source is not None and source.name == "taps"
    components.widget("real_dice/intake.js", "log-intake", mostBytes=MAX_BYTES, tapping=tapping)
    tries = (
        controls.button(f"Try {sample.label}", {JUDGED.name: key}, replace=True, primary=not (source or at))
        for at, (key, sample) in enumerate(SAMPLES.items())
    )
    controls.row("log-samples", *tries)


def _summary(log: RollLog) -> str:
    dice = "" if log.parts or (log.sides == 6 and log.dice <= 2) else f" of {verdicts.size(log)}"
    return f"{log.count:,} {verdicts.noun(log)}{dice}"


def _card(source: Source, answer: Alternative) -> Numbers:
    """What would come of an answer, with no word of the verdict: that must not sway the choice."""
    log, rows = answer.result, []
    if isinstance(log, RollLog):
        noun = "" if log.parts else {"faces": "face ", "totals": "total "}.get(log.kind, "")
        rows = [(text, noun * (made != "skipped") + made) for _, text, made in log.examples[:4]]
        rows += {it.text: (it.text, f"skipped: {it.reason}") for it in log.skipped[-2:]}.values()
        outcome = f"{_summary(log)}; {len(log.skipped):,} skipped"
    else:
        outcome = f"Then one more question: {log.cause}" if isinstance(log, AmbiguousLogError) else str(log)
    changes = {source.reading.name: write_overrules(answer.arguments)}
    return {"title": answer.title, "outcome": outcome, "rows": rows, "changes": changes}


def what_was_read(source: Source, overrules: dict[str, Any], outcome: RollLog | Question | InputError | None) -> None:
    def said(keyword: str) -> str:
        (label, choices), text = _OVERRULES[keyword], as_text(overrules[keyword])
        return f"{label.lower()} {choices.get(text, text) if isinstance(choices, dict) else text}"

    words = [SAMPLES[source.name].about] if source.name in SAMPLES else []
    if isinstance(outcome, RollLog) and source.name != "taps":
        skipped = f" {len(outcome.skipped):,} skipped, as listed below." * bool(outcome.skipped)
        words.append(f"{_summary(outcome)}, read as {outcome.reading}.{skipped}")
    if words:
        controls.row("log-reading", controls.words(" ".join(words), key="reading"))
    if overrules:
        in_force = controls.words(f"As you chose: {'; '.join(map(said, overrules))}.", key="chosen")
        controls.row("log-overruled", in_force, controls.button("Start over", {source.reading.name: ""}, replace=True))
    if isinstance(outcome, Question):
        cards = [_card(source, answer) for answer in outcome.answers]
        components.widget("real_dice/choices.js", "log-choices", cause=outcome.cause, cards=cards)
    elif isinstance(outcome, InputError):
        messages.error(outcome)


def details(log: RollLog) -> None:
    st.header("How it was read", anchor=False)
    words = [f"Recognised as {log.recogniser}.", *log.evidence]
    words += [f"First rolls: {', '.join(map(written, log.first_rolls))}."] * bool(log.first_rolls)
    controls.row("log-evidence", controls.words(" ".join(words), key="evidence"))
    with components.side_by_side("log-lines"):
        rows = [(str(line), text, made) for line, text, made in log.examples]
        first = stock.table("Your first lines", ("Line", "Text", "Read as"), rows, True)
        components.show_fixed("log-lines", "table", first, answer=False)
        if log.skipped:
            _skipped(log)


def _skipped(log: RollLog) -> None:
    rows = [(str(line), text, reason) for line, text, reason in log.skipped[:SKIPPED_SHOWN]]
    title = f"Skipped: {len(log.skipped):,}" + f", of which the first {SKIPPED_SHOWN}" * (len(rows) < len(log.skipped))
    with st.container(key="log-skipped", gap="xsmall"):
        table = stock.table(title, ("Line", "Text", "Reason"), rows, True)
        components.show_fixed("log-skipped", "table", table, answer=False)
        content = formats.as_csv(("line", "text", "reason"), log.skipped)
        controls.row("log-skipped", controls.save_text(f"All {len(log.skipped):,} as CSV", "skipped.csv", content))


def overruling(source: Source, overrules: dict[str, Any]) -> None:
    def control(keyword: str) -> controls.Control:
        label, choices = _OVERRULES[keyword]
        bound = {"arguments": [source.name, keyword], "value": as_text(overrules.get(keyword))}
        if isinstance(choices, dict):
            return controls.select(OVERRULE, label, {"": "as found"} | choices, **bound)
        return controls.text(
            OVERRULE, label, placeholder=choices, width=10 if keyword in ("columns", "by") else 6, **bound
        )

    with st.expander("Read it differently"):
        controls.row("log-overrules", *map(control, ["unordered"] if source.name == "taps" else _OVERRULES))
