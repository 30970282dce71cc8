"""What `par` and `tune` share: one game, a target edge, and tables written as text, CSV, JSON or a workbook."""

import json
import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine import InputError
from engine.inputs import quoted

from .. import formats
from ..figures import Numbers, stock
from ..rooms.par_sheet import files
from ..rooms.par_sheet.fields import HELD, TARGET
from ..rooms.par_sheet.pays import pay_labels
from ..scenario import Scenario
from . import options as shared
from .layout import columns, printable


def declare(parser: ArgumentParser, needs_edge: bool) -> None:
    parser.add_argument("bet", nargs="?", metavar="BET", help="such as fire, iron-cross, own or duel")
    shared.declare(parser)
    parser.add_argument("--edge", required=needs_edge, help="the house edge to tune the pays to, in percent")
    parser.add_argument("--hold", default="", metavar="PAYS", help="pays that stay as they are, such as 5,6 or twelve")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true")
    output.add_argument("--csv", action="store_true")
    output.add_argument("--xlsx", metavar="FILE", help="write a workbook")


def chosen(options: Namespace) -> tuple[Scenario, str]:
    if len(games := shared.game_names([options.bet] if options.bet else [], options)) != 1:
        raise InputError("Name one game: a bet such as fire, or a script with --game FILE.")
    [game], scenario = games, shared.scenario_for(options, games)
    for flag, field, value in (("--edge", TARGET, options.edge), ("--hold", HELD, options.hold)):
        with shared.blamed(flag):
            scenario = scenario.changed({field.name: value} if value else {})
    for name in scenario[HELD]:
        if name not in (pays := pay_labels(scenario, game)):
            raise InputError(f"--hold: There is no pay {quoted(name)}; there are {formats.listing(pays) or 'none'}.")
    return scenario, game


def _text(part: Numbers) -> str:
    rows = [[it if isinstance(it, str) else it["text"] for it in row] for row in (part["header"], *part["rows"])]
    table = "\n".join(": ".join(row) for row in rows) if part["words"] or not part["rows"] else columns(rows)
    return "\n".join(map(printable, f"{part['title']}\n{table}".strip().split("\n")))


def _record(part: Numbers) -> dict[str, object]:
    header, rows = stock.rows_of_table(part)
    cells = [[str(it) if isinstance(it, float) and math.isinf(it) else it for it in row] for row in rows]
    return {"title": part["title"], "header": header, "rows": cells}


def written(parts: list[Numbers], options: Namespace) -> str:
    if options.xlsx:
        try:
            Path(options.xlsx).write_bytes(files.as_xlsx(parts))
        except OSError as error:
            raise InputError(f"Cannot write {quoted(Path(options.xlsx).name)}: {error.strerror}.") from None
        return ""
    if options.json:
        return json.dumps(list(map(_record, parts)), indent=2)
    return files.as_csv(parts).rstrip("\n") if options.csv else "\n\n".join(map(_text, parts))
