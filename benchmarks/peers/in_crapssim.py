"""Our ways to play, built from crapssim's own bets and strategies."""

from typing import Any

import crapssim
from crapssim import bet
from crapssim.strategy import odds, single_bet, tools

THREE_FOUR_FIVE = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}


def strategy(way: str, stake: float) -> Any:
    line = [single_bet.BetPassLine(stake), odds.PassLineOddsMultiplier(THREE_FOUR_FIVE)]
    dont = [single_bet.BetDontPass(stake), odds.DontPassOddsMultiplier(6)]
    inside = {5: stake, 6: stake * 6 / 5, 8: stake * 6 / 5, 9: stake}
    parts = {
        "pass-with-odds": line,
        "dont-pass-with-odds": dont,
        "pass-and-two-come": [
            *line,
            tools.CountStrategy(bet.Come, 2, bet.Come(stake)),
            odds.ComeOddsMultiplier(THREE_FOUR_FIVE),
        ],
        "dont-pass-and-two-dont-come": [
            *dont,
            tools.CountStrategy(bet.DontCome, 2, bet.DontCome(stake)),
            odds.DontComeOddsMultiplier(6, always_working=True),
        ],
        "place-6-and-8": [single_bet.BetPlace({6: stake, 8: stake}, skip_point=False)],
        "iron-cross": [
            single_bet.BetPlace({5: stake, 6: stake * 6 / 5, 8: stake * 6 / 5}, skip_point=False),
            tools.AddIfPointOn(bet.Field(stake)),
        ],
        "inside": [single_bet.BetPlace(inside, skip_point=False)],
        "across": [single_bet.BetPlace({4: stake, **inside, 10: stake}, skip_point=False)],
    }
    return tools.AggregateStrategy(*parts[way])


def seat(playing: Any, bankroll: float = 10**7) -> tuple[Any, Any]:
    """A table, and its one player."""
    table = crapssim.Table(seed=1)
    return table, table.add_player(bankroll, playing)


class Progressing(tools.Strategy):  # type: ignore[misc]
    """A pass line bet under a progression, written on stakes rather than on our ladders."""

    def __init__(self, system: str, base: float, table_max: float) -> None:
        self.system, self.base, self.table_max = system, base, table_max
        self.stakes = [base]

    def completed(self, player: Any) -> bool:
        return bool(player.bankroll < self.base and not player.bets)

    def update_bets(self, player: Any) -> None:
        if not player.bets and player.bankroll >= self.base:
            player.add_bet(bet.PassLine(min(self.stakes[-1], self.table_max, player.bankroll)))

    def after_roll(self, player: Any) -> None:
        for result in (standing.get_result(player.table) for standing in player.bets):
            if result.won or result.lost:
                self.stakes = self._after_win() if result.won else self._after_loss()

    def _after_win(self) -> list[float]:
        if self.system == "paroli" and len(self.stakes) < 3:
            return [*self.stakes, 2 * self.stakes[-1]]
        back = {"dalembert": 1, "fibonacci": 2}.get(self.system, len(self.stakes))
        return self.stakes[:-back] or [self.base]

    def _after_loss(self) -> list[float]:
        *earlier, last = self.stakes
        rise = {"martingale": last, "dalembert": self.base, "fibonacci": earlier[-1] if earlier else 0}
        if self.system not in rise:
            return [self.base]
        return self.stakes if last >= self.table_max else [*self.stakes, last + rise[self.system]]
