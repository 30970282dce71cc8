"""The `dicelab` command: start the dashboard, or print answers."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from engine import InputError
from engine.inputs import as_int, quoted

from . import odds, rolls

APP = Path(__file__).parents[2] / "app.py"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.split())[:300])


def _parser() -> Parser:
    parser = Parser(
        prog="dicelab",
        description="Loaded Dice Lab. With no command, start the dashboard, which takes Streamlit's flags too.",
        allow_abbrev=False,
    )
    parser.add_argument("--port", help="the port on 127.0.0.1 (default: 8501, or the next free one)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command")
    odds.declare(commands.add_parser("odds", help="print the odds of bets", allow_abbrev=False))
    rolls.declare(commands.add_parser("rolls", help="judge a log of rolls", allow_abbrev=False))
    return parser


def _streamlit_flags(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and those such as `--server.port 8600`, which are Streamlit's."""
    ours, theirs, rest = [], [], iter(arguments)
    for word in rest:
        if word.startswith("--") and "." in word.partition("=")[0]:
            theirs.append(word if "=" in word else f"{word}={next(rest, '')}")
        else:
            ours.append(word)
    return ours, theirs


def _serve(options: argparse.Namespace, flags: list[str]) -> None:
    if options.port:
        flags.append(f"--server.port={as_int(options.port, 'The port', 1, 65535)}")
    if options.no_browser:
        flags.append("--server.headless=true")
    from streamlit.web.cli import main

    main(["run", str(APP), *flags], prog_name="dicelab")


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        ours, theirs = _streamlit_flags(arguments)
        options = _parser().parse_args(ours)
        if options.command is None:
            _serve(options, theirs)
        elif theirs:
            raise InputError(f"{options.command} has no option {quoted(theirs[0])}.")
        else:
            print(options.report(options), flush=True)
    except InputError as error:
        print(f"dicelab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        sys.stdout = None  # nobody is reading any more, so do not try again on the way out
    return 0
