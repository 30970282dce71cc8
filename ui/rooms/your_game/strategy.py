"""The best strategy: in words, as a picture of how clear each choice is, and case by case."""

from functools import lru_cache

from engine.script import Advice, Case, advise

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...room import Download
from ...scenario import Scenario
from .shown import Shown, of_script, shown

MAX_COLUMNS = 200
MAX_OPTIONS = 6
MAX_ROWS = 300
MAX_RULES = 8
HEADER = ("When", "Line", "Choose", "Mean gain to come", "Better than the next by", "Comes up")

_advice = lru_cache(maxsize=4)(advise)
"""Three figures tell the same strategy."""


def _rules(script: Shown) -> Numbers:
    advice = _advice(script.game, script.dice)
    rules = [f"Line {it.line}: {rule}" if len(advice) > 1 else rule for it in advice for rule in it.rules]
    if len(rules) > MAX_RULES:
        rules[MAX_RULES - 1 :] = [f"and {len(rules) - MAX_RULES + 1:,} more, under “Every choice”"]
    return {"title": "The best strategy", "rules": rules or ["Play never comes to a choice."]}


def _when(advice: Advice, case: Case) -> str:
    return ", ".join(map("{} = {}".format, advice.variables, case.values)) or "always"


def _margins(script: Shown) -> Numbers:
    """Of the `choose` with the most cases that fit. With two options, the second is drawn downwards."""
    fitting = [it for it in _advice(script.game, script.dice) if 1 < len(it.cases) <= MAX_COLUMNS]
    advice = max(fitting, key=lambda it: len(it.cases), default=None)
    options = list(dict.fromkeys(option for case in advice.cases for option in case.options)) if advice else []
    if not advice or len(options) > MAX_OPTIONS:
        return {"title": "", "alt": "", "labels": [], "chosen": [], "margins": [], "options": [], "x": "When"}
    chosen = [options.index(case.options[case.chosen]) for case in advice.cases]
    signs = (1, -1) if len(options) == 2 else (1,) * len(options)
    closest = min(advice.cases, key=lambda case: case.margin)
    ghost = next((it for it in _advice(script.game, script.ghost) if it.line == advice.line), advice)
    ghosts = [signs[case.chosen] * case.margin for case in ghost.cases] if len(options) == 2 else []
    return {
        "title": f"The closest call is at {_when(advice, closest)}",
        "x": ", ".join(advice.variables),
        "labels": [", ".join(case.values) for case in advice.cases],
        "y": "{} minus {}".format(*options) if len(options) == 2 else "Lead of the best",
        "options": options,
        "chosen": chosen,
        "margins": [signs[option] * case.margin for option, case in zip(chosen, advice.cases, strict=True)],
        "ghost": ghosts if len(ghosts) == len(chosen) else None,
        "ghostName": script.scenario.ghost_name,
    }


def _margins_table(numbers: Numbers) -> Table:
    names = [numbers["options"][option] for option in numbers["chosen"]]
    rows = zip(numbers["labels"], names, map(abs, numbers["margins"]), strict=True)
    return (numbers["x"], HEADER[2], HEADER[4]), rows


def _cases(script: Shown) -> list[tuple[str, int, str, float, float, str]]:
    return [
        (_when(it, case), it.line, case.options[case.chosen], case.gains[case.chosen], case.margin, comes)
        for it in _advice(script.game, script.dice)
        for case in it.cases
        for comes in ["yes" if case.reached else "no"]
    ]


def _every_choice(script: Shown) -> Numbers:
    cases = _cases(script)
    rows = [
        (when, str(line), option, formats.signed(gain), formats.number(margin, 3), comes)
        for when, line, option, gain, margin, comes in cases[:MAX_ROWS]
    ]
    title = f"The first {MAX_ROWS} of {len(cases):,} positions" if len(cases) > MAX_ROWS else ""
    return stock.table(title, HEADER, rows, words=True)


def _file(scenario: Scenario) -> str:
    return formats.as_csv(HEADER, _cases(shown(scenario)))


RULES = Figure("script-strategy", of_script(_rules), "your_game/rules.js")
MARGINS = Figure("script-margins", of_script(_margins), "your_game/margins.js", _margins_table)
EVERY_CHOICE = Figure("script-choices", of_script(_every_choice), "table", on_release=True)
FIGURES = (RULES, MARGINS, EVERY_CHOICE)
DOWNLOAD = Download("strategy.csv", _file)
