"""The figures of the page “Your game”, asked for as the browser asks."""

import pytest

from engine.script import SAMPLES, sample
from tests.ui.asking import act, download, numbers
from ui.rooms.your_game import ROOM
from ui.rooms.your_game.panels import HELP
from ui.site import BLANK

SIDE_BET = """\
seen = set()
total = sum(roll())
while total != 7:
    seen.add(total)
    total = sum(roll())
if len(seen) < 6:
    lose()
win((1, 3, 5, 10, 20)[len(seen) - 6])
"""
AWKWARD = {
    "empty": "",
    "at once": "pay(2)\nwin(1 / 3)",
    "endless": "while True:\n    roll()",
    "pays for ever": "while True:\n    pay(sum(roll()))",
    "stalls": "while choose(0, 1):\n    pass\nlose()",
    "gains without a roll": "while choose(0, 1):\n    pay(1)",
    "one option": "win(choose(1))",
    "many endings": "d = die(100)\nface = roll(d)\nwin(face / 7, face)",
    "far apart": "d = die(20)\nwin(10 ** roll(d) - 500)",
    "rare": "d = die(faces=[0, 1], weights=[10**12, 1])\nwhile not roll(d):\n    pay(-1)\nwin()",
}


def value(**query):
    return float(numbers("script", query)["value"])


def test_the_side_bet_and_the_example_on_the_help_card():
    top = numbers("script", game=SIDE_BET)
    assert (top["large"], top["stats"][0]["label"], top["stats"][0]["value"]) == ("19.86%", "House edge", "6.56%")
    assert [row["detail"] for row in numbers("script-endings", game=SIDE_BET)["rows"]][::5] == ["+20", "−1"]
    assert 0 < value(game=HELP["example"]) < value(game=SIDE_BET)


def test_the_headline_is_the_mean_gain_only_with_pay_or_choose():
    assert value() == pytest.approx(492303203 / 60466176)
    assert value(game=sample("duel")) == pytest.approx(2.5)
    assert value(game=sample("chuck-a-luck")) == pytest.approx(91 / 216)
    assert [BLANK.changed({"game": sample(it)}).entry("script").staked for it in ("pig", "penney")] == [False, True]


SMALL = [name for name in SAMPLES if name != "long-walk"]


@pytest.mark.parametrize("source", [*map(sample, SMALL), *AWKWARD.values()], ids=[*SMALL, *AWKWARD])
def test_every_figure_has_numbers_or_a_reason(source):
    scenario = BLANK.changed({"game": source})
    die = scenario.dice_set("script").each[0]
    lopsided = ",".join(["0", *map(str, range(1, len(die.die(scenario).faces)))])
    for query in ({"game": source}, {"game": source, die.weights.name: lopsided}):
        found = {figure.name: numbers(figure.name, query) for figure in ROOM.figures}
        assert "nan" not in str(found)
        assert sum(row["chance"] for row in found["script-endings"]["rows"]) == pytest.approx(1)
        assert found["script"]["large"]
        for figure in ROOM.figures:
            if figure.table and "absent" not in found[figure.name]:
                assert download(f"{figure.name}.csv", **query).count(",")


def test_the_strategy_follows_the_dice():
    assert numbers("script-strategy")["rules"][0] == "roll while total ≤ 20"
    assert numbers("script-strategy", {"die.d": "1,2,2,2,2,2"})["rules"][0] == "roll while total ≤ 40"
    margins = numbers("script-margins")
    assert margins["margins"][margins["labels"].index("50")] == pytest.approx((20 - 50) / 6)
    assert "total = 21,5,hold,21.0," in download("strategy.csv")


@pytest.mark.parametrize(
    ("source", "words"), [("stalls", "stalls for ever"), ("gains without a roll", "gain for ever")]
)
def test_a_strategy_without_an_end_is_reported(source, words):
    assert words in numbers("script", game=AWKWARD[source])["remark"]


@pytest.mark.parametrize("slip", ["(", "win(1 // (roll(d) - 6))"])
def test_the_last_good_answer_stays_and_follows_the_dice(slip):
    query = {"game": f"d = die(6)\n{slip}", "last_good": sample("pig"), "die.d": "1,3,1,3,1,3"}
    top, check = numbers("script", query), numbers("script-check", query)
    assert (top["label"][:6], float(top["value"])) == ("Stale:", value(**{"die.d": "1,3,1,3,1,3"}))
    assert (check["at"][0], numbers("script-endings", query)["title"][:6]) == (2, "Stale:")
    assert "line 2" in numbers("script", game=query["game"])["absent"]


def test_a_sample_opens_on_its_own_dice():
    assert act({"die.d": "1,2,3,4,5,6", "last_good": "win()"}, "open-sample", "de-mere") == {"game": sample("de-mere")}
    assert value(**act({}, "start-afresh")) == pytest.approx(1 / 6)


def test_bars_of_gain_and_length_hold_nearly_every_game():
    for name in ("duel", "pig", "long-walk"):
        for figure in ("script-gains", "script-lengths"):
            found = numbers(figure, game=sample(name))
            assert 99.7 < sum(found["values"]) < 100 + 1e-9
            assert found["values"] == pytest.approx(found["ghost"], abs=1e-3)
