"""What every page shares: the craps dice, the catalogue's bets, and the settings for a classroom."""

from engine.games import CRAPS_TOTALS

from ...figures import Numbers, stock
from ...room import Room
from ...scenario import PIN, Changes, Constraint, Scenario, field
from . import actions, bets, craps
from .bets import BET, PAY_HELP, TERMS, changed_terms, house_bet, link_to_par_sheet
from .craps import CRAPS, ESTIMATE, FIRST, SECOND, TO_THE_SLIDERS, craps_dice

__all__ = [
    "BET",
    "CRAPS",
    "ESTIMATE",
    "FIRST",
    "GAMES_PLAYED",
    "PAY_HELP",
    "ROOM",
    "SECOND",
    "SEED",
    "TERMS",
    "TO_THE_SLIDERS",
    "changed_terms",
    "craps_dice",
    "house_bet",
    "link_to_par_sheet",
]

PRESENT = field.flag("present", kept=True)
COVER = field.flag("cover")
UNCOVERED = field.names("uncovered", "", 0, 100)
GAMES_PLAYED = field.whole("games", 10**6, "The number of games", 100, 10**7)
SEED = field.whole("seed", 1, "The seed", 0, 10**9)


def _totals(scenario: Scenario) -> Numbers:
    now, ghost = (
        [100 * float(dice.totals.get(total, 0)) for total in CRAPS_TOTALS]
        for dice in (scenario.dice("pass"), scenario.ghost_dice("pass"))
    )
    y, names = stock.axis("Chance (%)", 0, unit="%", hidden=True), ("these dice", scenario.ghost_name)
    return stock.bars("Chance of each total", CRAPS_TOTALS, now, "Total", y, ghost, names, height=5.5)


def _pin_holds_dice(_: Scenario, after: Scenario, __: Changes) -> None:
    after.pinned  # noqa: B018


TOTALS_FIGURE = stock.bars_figure("totals", _totals, answer=False)

ROOM = Room(
    fields=(*craps.FIELDS, BET, PIN, PRESENT, COVER, UNCOVERED, GAMES_PLAYED, SEED),
    constraints=(*craps.CONSTRAINTS, Constraint((PIN,), _pin_holds_dice)),
    games=bets.GAMES,
    figures=(TOTALS_FIGURE,),
    actions=actions.ACTIONS,
)
