"""`dicelab odds`."""

import json
import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from engine import Dice, Die, Duel, Game, InputError, Odds, bet_names, solve
from engine.script import Advice, advise
from engine.solver import NUMBERS, build_chain

from .. import formats
from ..figures.headline import endless
from ..scenario import text
from . import options as shared
from .layout import columns, printable

DUEL = "duel"
"""Here it has no ticket, so that its value is the fair price."""


class Answer(NamedTuple):
    odds: Odds[Any]
    staked: bool
    """Its value is a share of a stake, and otherwise money."""
    advice: Sequence[Advice] = ()
    remark: str = ""


def declare(parser: ArgumentParser) -> None:
    about = "such as pass, place-6, iron-cross or duel (default: every craps bet)"
    parser.add_argument("bets", nargs="*", metavar="BET", help=about)
    shared.declare(parser)
    parser.add_argument("--exact", action="store_true", help="fractions instead of decimals")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true")
    output.add_argument("--csv", action="store_true")
    parser.set_defaults(report=report)


def _answers(options: Namespace) -> dict[str, Answer | InputError]:
    asked = shared.game_names(options.bets, options)
    results: dict[str, Answer | InputError] = {}
    if DUEL in asked:
        red, blue = (Die.fair(4) if it is None else Die(text.items(it)) for it in (options.first, options.second))
        results[DUEL] = Answer(solve(Duel(), Dice(red, blue), options.exact), staked=False)
    names = [name for name in asked or bet_names() if name != DUEL]
    scenario = shared.scenario_for(options, names)
    for name in names:
        try:
            rule, dice = scenario.rule(name), scenario.dice(name)
            staked = scenario.entry(name).staked and not build_chain(rule, dice).pays_on_the_way
            odds = solve(rule, dice, options.exact)
            told = (advise(rule, dice), endless(odds, rule.chooses)) if isinstance(rule, Game) else ()
            results[name] = Answer(odds, staked, *told)
        except InputError as error:
            if asked:
                raise InputError(f"{name}: {error}") from None
            results[name] = error  # one fraction that is too long should not cost the whole table
    return results


def _plain(number: float | Fraction) -> float | str:
    if isinstance(number, Fraction):
        return formats.fraction(number)
    return number if math.isfinite(number) else str(number)


def _line(name: str, odds: Odds[Any], staked: bool) -> list[str]:
    if isinstance(odds.win, Fraction):
        return [name, *(formats.fraction(getattr(odds, number), 40) for number in NUMBERS)]
    value = "+" * (odds.value > 0) + formats.edge(-odds.value, 3) if staked else formats.number(odds.value)
    return [
        name,
        *map(formats.chance, (odds.win, odds.lose, odds.push, odds.never)),
        value,
        formats.number(odds.mean_rolls),
    ]


def _strategy(answers: Iterable[Answer]) -> list[str]:
    lines = []
    for answer in answers:
        lines += [printable(f"best play, line {it.line}: {'; '.join(it.rules)}") for it in answer.advice]
        lines += filter(None, [answer.remark])
    return lines


def report(options: Namespace) -> str:
    results = _answers(options)
    answers = {name: it for name, it in results.items() if isinstance(it, Answer)}
    solved = {name: it.odds for name, it in answers.items()}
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
    table = columns([header, *(_line(name, it.odds, it.staked) for name, it in answers.items())])
    return "\n".join([table, *(f"{name}: {why}" for name, why in refused.items()), *_strategy(answers.values())])
