"""The same loaded rolls through our rules and through crapssim, with the money compared after every roll."""

import numpy as np
import pytest
from crapssim import bet as theirs
from crapssim.strategy import single_bet, tools
from crapssim.table import TableUpdate

from benchmarks.peers.in_crapssim import Progressing, seat, strategy
from engine import End, bet
from engine.games.craps import POINTS
from engine.games.progressions import PROGRESSIONS
from engine.games.spreads import read_spread, spread
from engine.games.strategies import STRATEGIES
from engine.ruin import read_spec
from engine.ruin.ledger import open_ledger
from tests.helpers import FAIR, LOADED, dice, throws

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


def assert_same_money(rule, stake, peer, these):
    table, player = seat(peer)
    ours, state = money(player), rule.start
    for count, roll in enumerate(throws(these, 1000)):
        TableUpdate().run(table, roll)
        cash, state = rule.step(state, roll)
        ours, state = ours + stake * cash, rule.start if isinstance(state, End) else state
        assert money(player) == pytest.approx(float(ours), abs=1e-4), (count, roll, player.bets)


@pytest.mark.parametrize("these", [LOADED, HOT], ids=["loaded", "hot"])
@pytest.mark.parametrize("way", STRATEGIES)
def test_each_way_to_play(way, these):
    assert_same_money(STRATEGIES[way].build("3-4-5"), STAKE, strategy(way, STAKE), these)


def test_a_spread_of_ones_own():
    rule = spread(read_spread("pass:10, place-6:12:working, hard-8:2:working, field:5:working, place-9:5"))
    peer = tools.AggregateStrategy(
        single_bet.BetPassLine(10),
        tools.AddIfNotBet(theirs.Place(6, 12, always_working=True)),
        tools.AddIfNotBet(theirs.HardWay(8, 2)),
        tools.AddIfNotBet(theirs.Field(5)),
        single_bet.BetPlace({9: 5}, skip_point=False),
    )
    assert_same_money(rule, 1, peer, LOADED)


@pytest.mark.parametrize("system", PROGRESSIONS)
def test_each_progression(system):
    """Night after night to ruin or the goal, with stakes cut by the maximum and by the bankroll."""
    rule, rolls, ends = bet("pass"), iter(throws(FAIR, 20_000)), set()
    ledger = open_ledger(rule, FAIR, read_spec(105, 10, 160, None, system, 45))
    for _ in range(12):
        table, player = seat(Progressing(system, 10, 45), 105)
        steps, rung = np.zeros((2, 1), int)
        while 10 <= player.bankroll < 160:
            state = rule.start
            while not isinstance(state, End):
                TableUpdate().run(table, roll := next(rolls))
                cash, state = rule.step(state, roll)
            gain = ledger.gain(np.flatnonzero(np.sign(ledger.pays[0]) == cash), ledger.stake_for(rung, steps))
            steps, rung = steps + gain, ledger.rung_after(rung, gain)
            assert player.bankroll == ledger.amounts(steps)[0]
        ends.add(player.bankroll >= 160)
    assert ends == {True, False}
