"""The layout, the ranking, the search and the table's CSV."""

import csv
import io
from fractions import Fraction

import pytest

from engine import bet, bet_names, solve
from engine.games import STRATEGIES
from tests.helpers import LOADED, close
from tests.ui.asking import download, numbers
from ui.rooms.table.board import Standing
from ui.rooms.table.figures import written

TOPS = {"first": "1,0,1,0,1,0", "second": "1,0,1,0,1,0"}
TOTALS_ONLY = {"totals": "1,2,3,4,5,6,5,4,3,2,1"}


def spots(query=None, part="texts"):
    felt = numbers("felt", query)
    return dict(zip((name for name, *_ in felt["spots"]), felt[part], strict=True))


def ranked(**query):
    return {key: (before, now) for key, _, _, _, before, now in numbers("ranking", query)["rows"]}


def test_the_layout_has_the_house_edge_of_every_bet():
    first, second = (",".join(map(str, die.weights)) for die in LOADED)
    edges = spots({"first": first, "second": second}, "edges")
    assert list(edges) == bet_names()
    assert edges == {name: close(-solve(bet(name), LOADED).value, 1e-10) for name in edges}


def test_a_changed_term_reaches_the_bet_and_the_systems_built_on_it():
    assert spots({"field.twelve": "3"})["field"] == "2.78%"
    assert ranked(**{"field.twelve": "3"})["iron-cross"] == (close(1.8 / 72.4), close(1.8 / 72.4))
    assert spots({"field.twelve": "4"})["field"] == "0%"


def test_what_cannot_be_answered_says_why():
    assert (spots(TOPS)["place-5"], spots(TOPS)["place-6"]) == ("endless", "−117%")
    assert (spots(TOTALS_ONLY)["hard-6"], spots(TOTALS_ONLY)["pass"]) == ("no faces", "1.41%")
    assert list(ranked(**TOTALS_ONLY).values())[-1][1] is None
    assert "place-6-and-8" in ranked(show="player", **TOPS)


@pytest.mark.parametrize("value", [sign * 9.9999 * 10.0**power for sign in (1, -1) for power in range(-7, 12)])
def test_an_edge_fits_its_spot(value):
    assert len(written(Standing(value))) <= 7


def test_systems_are_ranked_with_the_bets_on_the_money_wagered():
    rows = ranked()
    assert rows.pop("spread") == (None, None)
    assert rows.keys() >= {*bet_names(), *STRATEGIES}
    assert rows["pass-with-odds"][1] == close(Fraction(7, 1870))
    assert rows["place-6-and-8"][1] == close(Fraction(1, 66))
    edges = [round(now, 10) for _, now in rows.values()]
    assert edges == sorted(edges)


def test_sorting_and_filtering():
    flats = {"first": "2,1,1,1,1,2", "second": "2,1,1,1,1,2"}
    assert next(iter(ranked(sort="worst"))) in ("put-4", "put-10")
    assert list(ranked(sort="name", show="hardways")) == ["hard-4", "hard-6", "hard-8", "hard-10"]
    assert next(iter(ranked(sort="change", **flats))) in ("repeater-2", "repeater-12")
    assert list(ranked(sort="fair", **flats)) == list(ranked())
    assert ranked(show="player") == {}
    assert max(now for _, now in ranked(show="player", **flats).values()) < 0


def test_the_ghost_is_the_pin():
    assert ranked(pin="sevens=7")["any-seven"] == (close(2 / 7), close(1 / 6))
    assert numbers("felt", pin="sevens=7")["ghost"][0] == "pinned A"


@pytest.mark.parametrize(
    ("search", "key"),
    [
        ("molly", "pass-and-two-come"),
        ("Martingale", "progression martingale"),
        ("d’alembert", "progression dalembert"),
        (" ACROSS ", "across"),
        ("dont come", "dont-come"),
        ("boxcars", "twelve"),
        ("put 6", "put-6"),
        ("spread", "spread"),
        ("duel", "duel"),
    ],
)
def test_a_search_finds_what_players_call_it(search, key):
    assert key in (rows := ranked(find=search, show="hop"))
    assert len(rows) <= 4


def test_the_table_as_csv():
    text = download("craps-table.csv", **{"field.twelve": "3"}, **TOTALS_ONLY)
    rows = {row["bet"]: row for row in csv.DictReader(io.StringIO(text))}
    assert text.startswith("bet,title,terms,win,lose,push,never,value,mean_rolls,fair_win,fair_value,note,")
    assert list(rows) == [*bet_names(), *STRATEGIES]
    assert (float(rows["field"]["value"]), rows["field"]["terms"]) == (close(-1 / 36), "pays: 1; two: 2; twelve: 3")
    assert float(rows["fire"]["deviation"]) == pytest.approx(16.4256, abs=5e-5)
    assert rows["fire"]["tiers"].startswith("6: net 999, chance 0.000162")
    assert (rows["hard-6"]["value"], rows["hard-6"]["note"]) == ("", "no faces")
    assert {len(row) for row in csv.reader(io.StringIO(text))} == {len(rows["pass"])}


def test_the_shooters_hand():
    mean, median, record = numbers("hand-stats")["stats"]
    assert (mean["value"], median["value"], record["value"][:10]) == ("8.526 rolls", "6 rolls", "1 in 5,590")
    assert numbers("hand-stats", TOPS)["stats"][0]["value"] == "endless"
    assert min(numbers("hand", TOPS)["series"][1]["y"]) == pytest.approx(100)
