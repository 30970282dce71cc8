"""The par sheet of every kind of game, its edits and its files."""

import csv
import io
import json
from fractions import Fraction

import openpyxl
import pytest

from engine import InputError
from engine.script import sample
from tests.helpers import close
from tests.ui.asking import act, download, numbers
from ui.figures.stock import rows_of_table

PARTS = ("bet", "par-tiers", "par-measures", "par-results", "par-further")
DICE = [
    {"first": "1,0,1,0,1,0", "second": "1,0,1,0,1,0"},
    {"first": "1,0,0,0,0,0", "second": "0,0,0,0,0,1", "pin": "sevens=7"},
    {"first": "1e20,1,1,1,1,1", "second": "1e20,1,1,1,1,1"},
    {"totals": "1,1,1,1,1,1,1,1,1,1,1"},
]


def table(figure, query=None, **more):
    return {heading: rest for heading, *rest in rows_of_table(numbers(figure, query, **more))[1]}


def test_a_bet_of_ones_own_has_its_own_sheet():
    query = {"bet": "own", "targets": "6,8", "lives": "2", "own.pays": "7:6"}
    assert float(numbers("bet", query)["value"]) == close(Fraction(4225, 7744))
    assert table("par-tiers", query)["win"][:3] == [close(7 / 6), close(4225 / 7744), close(7744 / 4225)]


def test_these_dice_stand_beside_fair_dice():
    rows = table("par-measures", bet="pass", first="0,0,0,0,1,0", second="1,2,1,1,1,0")
    assert rows["Hit rate"] == [close(5 / 9), close(244 / 495)]
    assert rows["House edge per roll"] == [close(-1 / 21), close(7 / 1671)]
    assert table("par-further", bet="place-6")["Fair pay, to 1"] == [close(1.2), close(1.2)]


@pytest.mark.parametrize("game", ["dont-pass", "lay-5", "hard-6", "horn", "muggsy", "iron-cross", "own", "spread"])
@pytest.mark.parametrize("dice", DICE)
def test_any_game_under_any_dice_has_numbers_or_a_reason(game, dice):
    query = {"bet": game, "target_edge": "5", **dice}
    shown = json.dumps([numbers(part, query) for part in (*PARTS, "tuned-pays")])
    assert not any(word in shown for word in ("nan", "inf%", '"inf'))


def test_a_script_has_a_sheet_that_fits_a_page():
    rows = numbers("par-tiers", bet="script", game=sample("chuck-a-luck"))["rows"]
    assert [(pay["text"], one_in["text"]) for _, pay, _, one_in, *_ in rows[:2]] == [
        ("3 to 1", "216"),
        ("2 to 1", "14.4"),
    ]
    assert [row[0] for row in numbers("par-tiers", bet="script", game=sample("pig"))["rows"]][-2:] == [
        "held",
        "wiped out",
    ]
    many = {"bet": "script", "game": "d = die(40)\nwin(roll(d))", "tolerance": "0"}
    rows = numbers("par-tiers", many)["rows"]
    assert len(rows) <= 12
    assert sum(row[2]["value"] for row in rows) == close(1)
    assert download("par-sheet.csv", **many).count("\nwin,") == 40


@pytest.mark.parametrize(
    ("game", "pay", "typed", "changes"),
    [
        ("fire", "6", "2,000", {"fire.pays": "4=24, 5=249, 6=2000"}),
        ("field", "twelve", "4 for 1", {"field.twelve": "3"}),
        ("horn", "2", "$33", {"horn.pays": "2=33, 3=15, 11=15, 12=30"}),
        ("own", "pays", "7:6", {"own.pays": "7/6"}),
    ],
)
def test_a_pay_is_edited_in_its_row(game, pay, typed, changes):
    assert pay in [box and box["name"] for box in numbers("par-tiers", bet=game)["edit"]["boxes"]]
    assert act({}, "set-pay", game, pay, typed) == changes


def test_a_pays_box_is_in_the_row_that_nets_just_that():
    sheet = numbers("par-tiers", {"pass.odds": "2"})
    assert [row[0] for row, box in zip(sheet["rows"], sheet["edit"]["boxes"], strict=True) if box] == ["natural"]


def test_a_bad_pay_is_named():
    with pytest.raises(InputError, match="“lots”"):
        act({}, "set-pay", "fire", "6", "lots")
    with pytest.raises(InputError, match="no pay called"):
        act({}, "set-pay", "fire", "7", "5")


def test_terms_that_the_rows_do_not_show_are_stated():
    assert numbers("par-tiers", {"pass.odds": "3-4-5"})["sentence"].endswith("Odds 3-4-5.")


@pytest.mark.parametrize("game", ["make-em-all", "fire", "lay-4", "field", "pass-with-odds", "place-6-and-8"])
@pytest.mark.parametrize("target", [0, 4])
def test_a_tuned_table_gives_its_edge_when_it_is_loaded(game, target):
    for label, edge, *_, use in numbers("tuned-pays", bet=game, target_edge=str(target))["rows"]:
        loaded = numbers("par-tiers", use["link"]["changes"], bet=game)["edges"][1]
        assert (loaded["text"], loaded["value"]) == (edge["text"], pytest.approx(edge["value"], abs=1e-13))
        if label == "Exact":
            assert loaded["text"] == ("4.000%" if target else "0%")


def test_the_worst_dice_keep_to_the_tolerance_and_can_be_loaded():
    worst = numbers("par-worst", bet="twelve", tolerance="1%")
    edge = 1 - 31 * (1 / 6 + 0.01) ** 2
    assert dict(rows_of_table(worst)[1])["House edge per bet made"] == close(edge, 1e-9)
    assert all(abs(it["value"] - 1 / 6) <= 0.01 + 1e-12 for die in worst["dice"] for it in die["chances"])
    assert numbers("par-tiers", worst["link"]["changes"], bet="twelve")["edges"][1]["value"] == close(edge, 1e-9)


def test_the_files_hold_numbers_as_numbers():
    query = {"bet": "make-em-all", "target_edge": "10", "sevens": "7", "tolerance": "0"}
    sheet = openpyxl.load_workbook(io.BytesIO(download("par-sheet.xlsx", **query))).active
    book = {row[0]: row[1:] for row in reversed(list(sheet.values))}
    text = {
        row[0]: row[1:] for row in reversed(list(csv.reader(io.StringIO(download("par-sheet.csv", **query))))) if row
    }
    assert book["Standard deviation"][1] == pytest.approx(10.9202, abs=5e-5)
    assert book["Pair 3-4"][0] == close(1 / 42)
    for heading in ("win", "Standard deviation", "House edge per roll", "Exact"):
        assert list(map(float, text[heading])) == pytest.approx(book[heading][: len(text[heading])])
    assert sheet.sheet_properties.pageSetUpPr.fitToPage


def test_a_scripts_words_stay_text_in_the_files():
    query = {"bet": "script", "game": '"""=1+1"""\nd = die(2)\nif roll(d) == 1:\n    win(1, "=SUM(A1)")\nlose()'}
    sheet = openpyxl.load_workbook(io.BytesIO(download("par-sheet.xlsx", **query))).active
    assert [it.data_type for row in sheet for it in row if str(it.value).startswith("=")] == ["s", "s"]
    assert "\n'=SUM(A1)," in download("par-sheet.csv", **query)
