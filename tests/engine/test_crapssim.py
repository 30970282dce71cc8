"""The same loaded rolls through our rules and through crapssim, with the money compared after every roll."""

import pytest
from crapssim import bet as theirs
from crapssim.strategy import tools
from crapssim.table import TableUpdate

from benchmarks.peers.in_crapssim import seat, strategy
from engine import End, bet
from engine.games.craps import POINTS
from engine.games.strategies import STRATEGIES
from tests.helpers import LOADED, dice, throws

STAKE = 600
HOT = dice([6, 5, 5, 1, 1, 2], [1, 5, 5, 1, 2, 1])  # few sevens, so that the long shots come in
PEERS = {
    "pass": theirs.PassLine,
    "dont-pass": theirs.DontPass,
    "field": theirs.Field,
    "any-seven": theirs.Any7,
    "any-craps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "eleven": theirs.Yo,
    "twelve": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "c-and-e": theirs.CAndE,
    "big-6": theirs.Big6,
    "big-8": theirs.Big8,
    "small": theirs.Small,
    "tall": theirs.Tall,
    "make-em-all": theirs.All,
    "fire": theirs.Fire,
    "hop-2-3": lambda stake: theirs.Hop((2, 3), stake),
    "hop-3-3": lambda stake: theirs.Hop((3, 3), stake),
    **{f"hard-{n}": lambda stake, n=n: theirs.HardWay(n, stake) for n in (4, 6, 8, 10)},
    **{
        f"{name}-{n}": lambda stake, n=n, kind=kind: kind(n, stake, always_working=True)
        for name, kind in {"place": theirs.Place, "buy": theirs.Buy, "lay": theirs.Lay}.items()
        for n in POINTS
    },
}


def money(player):
    return player.bankroll + player.total_bet_amount


@pytest.mark.parametrize("name", PEERS)
def test_one_bet_at_a_time(name):
    long_shot = name in ("fire", "tall", "make-em-all")
    rule, rolls, results = bet(name), iter(throws(HOT, 12_000 if long_shot else 1500)), set()
    while True:
        table, player = seat(tools.NullStrategy())
        table.settings["vig_rounding"] = "none"
        before, state = player.bankroll, rule.start
        player.add_bet(PEERS[name](STAKE))
        handed_over = before - player.bankroll
        for roll in rolls:
            TableUpdate().run(table, roll)
            cash, state = rule.step(state, roll)
            if isinstance(state, End):
                assert money(player) - before == pytest.approx(float(cash) * handed_over, abs=1e-6)
                results.add(cash > 0)
                break
            assert player.bankroll == before - handed_over
        else:
            break
    assert results == {True, False}


@pytest.mark.parametrize("these", [LOADED, HOT], ids=["loaded", "hot"])
@pytest.mark.parametrize("way", STRATEGIES)
def test_each_way_to_play(way, these):
    rule, (table, player) = STRATEGIES[way].build("3-4-5"), seat(strategy(way, STAKE))
    ours, state = money(player), rule.start
    for count, roll in enumerate(throws(these, 3000)):
        TableUpdate().run(table, roll)
        cash, state = rule.step(state, roll)
        ours, state = ours + STAKE * cash, rule.start if isinstance(state, End) else state
        assert money(player) == pytest.approx(float(ours), abs=1e-4), (count, roll, player.bets)
