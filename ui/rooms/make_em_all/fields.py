"""Which bet is on the stage, and a bet of one's own."""

from engine import Collect, Rule
from engine.games import plain, read_pay

from ...scenario import Changes, Constraint, Field, GameEntry, Scenario, TermField, field
from ..common import PAY_HELP, craps_dice

MAX_CUTOFF = 20_000
MAX_REPEATS = 9

COLLECT = field.choice("collect", ("make-em-all", "small", "tall", "own"))
TARGETS = field.wholes("targets", "6,8", "A total", (2, 12), (1, 11 * MAX_REPEATS))
STOPS = field.wholes("stops", "7", "A total", (2, 12), (0, 10))
LIVES = field.whole("lives", 1, "The number of lives", 1, 20)
OWN_PAYS = Field("own.pays", "1", read_pay)
CUTOFF = field.whole("cutoff", 1000, "The cut-off", 1, MAX_CUTOFF)


def _own_bet(scenario: Scenario) -> Rule:
    return plain(Collect(scenario[TARGETS], scenario[STOPS], scenario[LIVES]), scenario[OWN_PAYS])


def _makes_a_bet(_: Scenario, after: Scenario, __: Changes) -> None:
    _own_bet(after)


OWN = GameEntry(
    "own",
    "Your own bet",
    "Your own",
    "Wins if your totals all come before the stops have used up its lives.",
    _own_bet,
    craps_dice,
    (TermField(OWN_PAYS, "Pays (to 1)", PAY_HELP),),
    page="make-em-all",
    chosen_by=COLLECT.name,
)
FIELDS = (COLLECT, TARGETS, STOPS, LIVES, CUTOFF)
CONSTRAINTS = (Constraint((TARGETS, STOPS, LIVES), _makes_a_bet),)
