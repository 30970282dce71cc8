"""`dicelab tune`."""

from argparse import ArgumentParser, Namespace

from ..rooms.par_sheet.tuning import tuned
from . import tables


def declare(parser: ArgumentParser) -> None:
    tables.declare(parser, needs_edge=True)
    parser.set_defaults(report=report)


def report(options: Namespace) -> str:
    return tables.written([tuned(*tables.chosen(options), links=False)], options)
