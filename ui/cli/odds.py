"""`dicelab odds`."""

import json
import math
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any

from engine import Dice, Die, Duel, InputError, bet_names, solve
from engine.games.catalogue import entry_for, term_for
from engine.inputs import quoted
from engine.solver.odds import NUMBERS, Odds

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario
from ..scenario.text import items
from .layout import columns

DICE = {
    "first": "weights of the first die, such as 1,2,1,1,1,0 or 1/6,0.2,20%%,... (default: fair)",
    "second": "weights of the second die",
    "first-faces": "the spots on the first die, such as 1,2,2,3,3,4",
    "second-faces": "the spots on the second die",
    "pairs": "36 weights, row by row, in place of two dice",
    "sevens": "rolls per seven, in place of two dice",
}


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bets", nargs="*", metavar="BET", help="such as pass, place-6 or duel (default: every craps bet)"
    )
    for name, about in DICE.items():
        parser.add_argument(f"--{name}", help=about)
    parser.add_argument("--term", action="append", default=[], metavar="BET.TERM=VALUE", help="such as field.twelve=3")
    parser.add_argument("--exact", action="store_true", help="fractions instead of decimals")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true")
    output.add_argument("--csv", action="store_true")
    parser.set_defaults(report=report)


def _scenario(options: Namespace) -> Scenario:
    """The flags are the URL's parameters, so both give the same answers."""
    given = {name: value for flag in DICE if (value := getattr(options, name := flag.replace("-", "_"))) is not None}
    if len(given) > 1 and given.keys() & {"pairs", "sevens"}:
        raise InputError("--pairs and --sevens each replace both dice, so give no other dice with them.")
    scenario = Scenario()
    for name, value in given.items():
        try:
            scenario = scenario.changed(
                {name: value} | {key: it for key, it in given.items() if "faces" in name and "faces" in key}
            )
        except InputError as error:
            raise InputError(f"--{name.replace('_', '-')}: {error}") from None
    for term in options.term:
        name, equals, value = term.partition("=")
        if not equals or "." not in name:
            raise InputError(f"A term is written BET.TERM=VALUE, such as field.twelve=3, not {quoted(term)}.")
        term_for(*name.split(".", 1))
        scenario = scenario.changed({name: value})
    return scenario


def _odds(options: Namespace) -> dict[str, Odds[Any] | InputError]:
    names = options.bets or bet_names()
    results: dict[str, Odds[Any] | InputError] = {}
    if f.DUEL in names:
        red, blue = (Die.fair(4) if text is None else Die(items(text)) for text in (options.first, options.second))
        results[f.DUEL] = solve(Duel(), Dice(red, blue), options.exact)
    names = [entry_for(name).name for name in names if name != f.DUEL]
    scenario = _scenario(options) if names else Scenario()
    for name in names:
        try:
            results[name] = solve(scenario.bet(name), scenario.craps, options.exact)
        except InputError as error:
            if options.bets:
                raise InputError(f"{name}: {error}") from None
            results[name] = error  # one fraction that is too long should not cost the whole table
    return results


def _plain(number: float | Fraction) -> float | str:
    if isinstance(number, Fraction):
        return formats.fraction(number)
    return number if math.isfinite(number) else str(number)


def _line(name: str, odds: Odds[Any]) -> list[str]:
    if isinstance(odds.win, Fraction):
        return [name, *(formats.fraction(getattr(odds, number), 40) for number in NUMBERS)]
    value = formats.number(odds.value) if name == f.DUEL else formats.edge(odds.value, 3)
    return [
        name,
        *map(formats.chance, (odds.win, odds.lose, odds.push, odds.never)),
        value,
        formats.number(odds.mean_rolls),
    ]


def report(options: Namespace) -> str:
    results = _odds(options)
    solved = {name: odds for name, odds in results.items() if isinstance(odds, Odds)}
    refused = {name: str(error) for name, error in results.items() if name not in solved}
    if options.json:
        rows = [{"bet": name} | {key: _plain(getattr(odds, key)) for key in NUMBERS} for name, odds in solved.items()]
        return json.dumps(rows + [{"bet": name, "error": why} for name, why in refused.items()], indent=2)
    if options.csv:
        lines: list[list[object]] = [
            [name, *(getattr(odds, key) for key in NUMBERS), ""] for name, odds in solved.items()
        ]
        lines += [[name, *[""] * len(NUMBERS), why] for name, why in refused.items()]
        return formats.as_csv(["bet", *NUMBERS, "error"], lines).rstrip("\n")
    header = ["bet", "win", "lose", "push", "never", "value to the player", "mean rolls"]
    table = columns([header, *(_line(name, odds) for name, odds in solved.items())])
    return "\n".join([table, *(f"{name}: {why}" for name, why in refused.items())])
