"""`dicelab par`."""

from argparse import ArgumentParser, Namespace

from ..rooms.par_sheet import files
from ..rooms.par_sheet.fields import TOLERANCE
from . import tables
from .options import blamed


def declare(parser: ArgumentParser) -> None:
    tables.declare(parser, needs_edge=False)
    about = f"how far each face's chance may be off, in percentage points (default: {TOLERANCE.default}); 0 skips it"
    parser.add_argument("--tolerance", help=about)
    parser.set_defaults(report=report)


def report(options: Namespace) -> str:
    scenario, game = tables.chosen(options)
    if options.tolerance is not None:
        with blamed("--tolerance"):
            scenario = scenario.changed({TOLERANCE.name: options.tolerance})
    return tables.written(files.tables(scenario, game), options)
