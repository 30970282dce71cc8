"""`dicelab rolls`."""

import json
import shlex
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from engine import InputError, bet, bet_names, fairness, read_rolls
from engine.inputs import quoted
from engine.logs.judging import Fairness
from engine.logs.log import KINDS, LAYOUTS, AmbiguousLogError, RollLog
from engine.logs.posterior import MODELS, PRIOR, Estimate, estimates, posterior, read_prior
from engine.logs.reading import written
from engine.logs.sources import MAX_BYTES

from .. import formats, verdicts
from .layout import columns


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, text or xlsx; - for standard input")
    parser.add_argument("--kind", choices=KINDS, help="what the numbers are")
    parser.add_argument("--layout", choices=LAYOUTS, help="a roll a line, many a line, a tally, or a square of counts")
    parser.add_argument("--columns", type=lambda text: text.split(","), help="names, or numbers from 1, such as 2,3")
    parser.add_argument("--sides", help="of each die, from 2 to 20")
    parser.add_argument("--unordered", action=BooleanOptionalAction, help="whether the pairs were sorted by size")
    parser.add_argument("--sheet", help="of a workbook")
    parser.add_argument("--prior", default=PRIOR, help=f"in fair rolls (default: {PRIOR})")
    parser.add_argument(
        "--no-bets", action="store_true", help="leave out what the dice do to the bets, which is slower"
    )
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(report=report)


def _flags(options: dict[str, Any]) -> str:
    values = {name: ",".join(map(str, value)) if isinstance(value, list) else value for name, value in options.items()}
    return " ".join(f"--{name} {shlex.quote(_printable(value))}" for name, value in values.items())


def _printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _read(options: Namespace) -> RollLog:
    try:
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(Path(options.file).name)}: {error.strerror}.") from None
    try:
        names = ("kind", "layout", "columns", "sides", "unordered", "sheet")
        return read_rolls(data, **{name: getattr(options, name) for name in names})
    except AmbiguousLogError as doubt:
        raise InputError(f"{doubt} Say which: {'; or '.join(map(_flags, doubt.choices.values()))}") from None


def report(options: Namespace) -> str:
    prior, log = read_prior(options.prior), _read(options)
    result = fairness(log)
    model, bets = "", dict[str, Estimate | None]()
    if log.sides == 6 and not options.no_bets:
        belief = posterior(log, prior, result.correlated)
        model = f"{MODELS[belief.model]}; the prior counts as {options.prior} fair rolls"
        bets = dict(estimates(belief, {name: bet(name) for name in bet_names()}))
    return (_as_json if options.json else _as_text)(log, result, model, bets)


def _as_json(log: RollLog, result: Fairness, model: str, bets: dict[str, Estimate | None]) -> str:
    report = {
        "kind": log.kind,
        "count": log.count,
        "sides": log.sides,
        "unordered": log.unordered,
        "counts": {written(roll): times for roll, times in log.counts.items()},
        "reading": log.reading,
        "first_rolls": log.first_rolls,
        "skipped": [line._asdict() for line in log.skipped],
        "notices": log.notices,
        "p_value": result.p_value,
        "tests": [
            dict(zip(("name", "statistic", "p_value", "method"), test, strict=True)) for test in verdicts.tests(result)
        ],
        "verdict": f"{verdicts.verdict(result)} {verdicts.reach(log, result)}",
        "model": model or None,
        "bets": {
            name: it and it._asdict() | {"favourable": it.favourable(result.suspect)} for name, it in bets.items()
        },
    }
    return json.dumps(report, indent=2)


def _as_text(log: RollLog, result: Fairness, model: str, bets: dict[str, Estimate | None]) -> str:
    lines = [f"{log.count:,} {log.kind}, read as {log.reading}."]
    lines += [f"First rolls: {', '.join(map(written, log.first_rolls))}"] * bool(log.first_rolls)
    lines += [f"Skipped line {line}: {quoted(text)}, {reason}." for line, text, reason in log.skipped]
    lines += log.notices
    for fit in result.fits:
        lines += ["", columns([[fit.name, *map(str, fit.labels)], ["seen", *map(str, fit.counts)]])]
    tests = [
        [name, formats.number(statistic), verdicts.p_value(p), how]
        for name, statistic, p, how in verdicts.tests(result)
    ]
    lines += ["", columns([["test", "chi-square", "p-value", "method"], *tests]), ""]
    lines += [
        f"{verdicts.verdict(result)} Overall p-value: {verdicts.p_value(result.p_value)}.",
        verdicts.reach(log, result),
    ]
    if bets:
        good = {name: it for name, it in bets.items() if it and it.favourable(result.suspect)}
        rows = [[name, *map(formats.edge, it[:3]), verdicts.probability(it.positive)] for name, it in good.items()]
        header = ["favourable bet", "edge", "95% from", "to", "probability"]
        lines += ["", f"Model: {model}.", columns([header, *rows]) if good else "No bet can be called favourable."]
        if blind := [name for name, it in bets.items() if it is None]:
            lines.append(f"{len(blind)} bets need the faces, which totals do not give.")
    return "\n".join(lines)
