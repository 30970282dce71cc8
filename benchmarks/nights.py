"""Nights at the table, exact and simulated, beside crapssim."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from engine import Dice, bankroll, bet
from engine.games import PROGRESSIONS, STRATEGIES

from .peers import in_crapssim
from .timing import Row, duration, megabytes, seconds

ROLLS, NIGHTS, PEER_ROLLS = 200, 100_000, 3000


def _exact(work: str, night: Callable[[], Any], aim: float) -> Row:
    assert night().nights == 0
    ours = seconds(night)
    return Row(work, duration(ours), "", "", duration(aim), ours < aim)


def _simulated(work: str, night: Callable[..., Any], strategy: Any) -> Row:
    """With a bankroll so large that every night plays every roll."""
    table, _ = in_crapssim.seat(strategy)
    peer = PEER_ROLLS / seconds(partial(table.run, PEER_ROLLS, verbose=False), 3)
    ours = ROLLS * NIGHTS / seconds(partial(night, start=10**6, rolls=ROLLS, nights=NIGHTS), 3)
    rates = f"{ours / 1e6:.0f} million rolls/s", f"crapssim: {peer:,.0f}/s"
    return Row(f"Simulating {work}", *rates, f"{ours / peer:,.0f}× faster", "1,000×", ours > 1000 * peer)


def nights() -> Iterator[Row]:
    for way, aim in (("iron-cross", 0.015), ("pass-and-two-come", 0.3)):
        night = partial(bankroll, STRATEGIES[way].build("3-4-5"), Dice.fair(), stake=1, rolls=ROLLS)
        yield _exact(f"Exact {ROLLS} rolls of {way}, 100 stakes", partial(night, start=100), aim)
        yield _simulated(way, night, in_crapssim.strategy(way, 10))
    few, many = (megabytes(partial(night, start=100, nights=count)) for count in (20_000, 400_000))
    versus = f"20,000 nights: {few:.1f} MB"
    yield Row("Memory for 400,000 nights", f"{many:.1f} MB", versus, f"{many / few:.2f}×", "flat", many < 1.2 * few)


def progressions() -> Iterator[Row]:
    night = partial(bankroll, bet("pass"), Dice.fair(), stake=1)
    work = "Exact Martingale night, 200 units and 400 rolls"
    yield _exact(work, partial(night, start=200, rolls=400, progression="martingale"), 1)
    for name in list(PROGRESSIONS)[1:]:
        peer = in_crapssim.Progressing(name, 1, 500)
        yield _simulated(PROGRESSIONS[name].title, partial(night, progression=name, table_max=500), peer)
