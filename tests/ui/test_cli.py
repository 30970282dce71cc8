import csv
import io
import json
import re
import subprocess
import sys

import pytest

from engine import bet_names
from tests.helpers import ROLLS, ROOT, close
from ui.cli.main import run


@pytest.fixture
def dicelab(capsys):
    def output(*arguments):
        assert run(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return output


def test_the_puzzle_exactly(dicelab):
    [row] = json.loads(
        dicelab("odds", "pass", "--first", "0,0,0,0,1,0", "--second", "1,2,1,1,1,0", "--exact", "--json")
    )
    assert (row["bet"], row["win"], row["lose"], row["value"]) == ("pass", "5/9", "4/9", "1/9")


def test_the_whole_table_as_csv(dicelab):
    rows = {
        row["bet"]: row for row in csv.DictReader(io.StringIO(dicelab("odds", "--csv", "--term", "field.twelve=3")))
    }
    assert list(rows) == bet_names()
    assert float(rows["field"]["value"]) == close(-1 / 36)


def test_other_dice(dicelab):
    assert "11/630" in dicelab("odds", "pass", "--sevens", "7", "--exact")
    assert "5/2" in dicelab("odds", "duel", "--exact")
    assert "244/495" in dicelab("odds", "pass", "--first-faces=1,2,2,3,3,4", "--second-faces=1,3,4,5,6,8", "--exact")


def test_an_endless_game_is_still_valid_json(dicelab):
    [row] = json.loads(dicelab("odds", "place-5", "--first", "1,0,1,0,1,0", "--second", "1,0,1,0,1,0", "--json"))
    assert (row["never"], row["mean_rolls"]) == (1, "inf")


def test_a_log(dicelab):
    report = json.loads(dicelab("rolls", ROLLS / "pairs-marker-rows.csv", "--json"))
    assert (report["kind"], report["count"], len(report["skipped"])) == ("pairs", 60, 2)
    assert not any(estimate["favourable"] for estimate in report["bets"].values())
    assert "probably not fair" in dicelab("rolls", ROLLS / "faces-tally.csv", "--no-bets")


def test_an_ambiguous_log_names_the_flags_that_settle_it(dicelab, capsys, tmp_path):
    (log := tmp_path / "log.txt").write_text("2\n5\n3\n6\n4\n4\n2")
    assert run(["rolls", str(log)]) == 2
    assert re.search("--kind faces.*; or --kind totals", capsys.readouterr().err)
    assert dicelab("rolls", log, "--kind", "totals", "--no-bets").startswith("7 totals")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("odds passs", "Did you mean pass?"),
        ("odds --first 1,2,3", "--first: Expected 6"),
        ("odds --second=-1,1,1,1,1,1", "negative"),
        ("odds --json --csv", "not allowed with"),
        ("odds --term field.eleven=3", "no term"),
        ("odds --sevens 7 --first 1,1,1,1,1,2", "replace both dice"),
        ("odds pass --first-faces 1,2,3,4,5,9", "a total of 13"),
        ("rolls missing.csv", "Cannot read"),
        ("--port 0", "port"),
        ("dance", "invalid choice"),
    ],
)
def test_an_error_is_one_line(command, cause, capsys):
    assert run(command.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


@pytest.mark.parametrize("arguments", [["odds", "pass"], ["rolls", ROLLS / "pairs.csv", "--no-bets"]])
def test_answers_do_not_import_streamlit(arguments):
    command = [sys.executable, "-X", "importtime", ROOT / "__main__.py", *arguments]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "numpy" in imports
    assert "streamlit" not in imports
    assert "plotly" not in imports
