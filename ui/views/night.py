"""A night at the table: the chance of ruin."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from engine import Dice, InputError, bankroll
from engine.progress import Progress
from engine.ruin import chain
from engine.ruin.bankroll import Night, open_ledger
from engine.ruin.ledger import Ledger
from engine.rule import Rule

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, title
from .answer import chance_headline, change_stat
from .markup import stat

LIGHT = 0.06  # of the largest exact calculation: a few frames' time


class Plan(NamedTuple):
    rule: Rule
    dice: Dice
    start: Fraction
    stake: Fraction
    goal: Fraction | None
    rolls: int | None

    def night(self, progress: Progress | None = None) -> Night:
        return bankroll(*self, progress=progress)

    def ledger(self) -> Ledger:
        return open_ledger(*self)


@lru_cache(maxsize=8)
def _is_light(plan: Plan) -> bool:
    return chain.work(plan.ledger(), plan.rolls) <= LIGHT


def plan_for(scenario: Scenario, play: str, fair: bool = False) -> Plan:
    dice = scenario.fair(play) if fair else scenario.dice(play)
    stake = Fraction(1) if play == f.DUEL else scenario[f.STAKE]
    return Plan(scenario.rule(play), dice, scenario[f.START], stake, scenario[f.GOAL], scenario[f.ROLLS])


def follows_the_drag(scenario: Scenario) -> bool:
    """A night that is too large for that is worked out on release."""
    try:
        return all(_is_light(plan_for(scenario, scenario[f.PLAY][0], fair)) for fair in (False, True))
    except InputError:
        return False


def with_error(night: Night, chance: float) -> str:
    return formats.chance(chance) + (f" ± {formats.percent(2 * night.error(chance), 2)}" if night.nights else "")


def answer_for(scenario: Scenario, night: Night, fair: Night) -> Markup:
    goal, rolls = scenario[f.GOAL], scenario[f.ROLLS]
    limits = [goal and f"before reaching {formats.short(float(goal), 12)}", rolls and f"within {formats.rolls(rolls)}"]
    remark = ""
    if night.nights:
        remark = f"Too large to be exact. From {night.nights:,} simulated nights: {with_error(night, night.ruin)}."
    elif night.mean_rolls == float("inf"):
        remark = (
            f"The night may never end: the chance of that is {formats.chance(max(0, 1 - night.ruin - night.goal))}."
        )
    return chance_headline(
        night.ruin,
        f"{title(scenario[f.PLAY][0])}: ruin {', '.join(limit for limit in limits if limit)}",
        stat(
            "Reach the goal",
            formats.chance(night.goal) if goal else "no goal",
            f"end ahead: {formats.chance(night.ahead)}",
        ),
        stat("Mean final bankroll", formats.number(night.mean), f"fair dice: {formats.number(fair.mean)}"),
        change_stat(night.ruin, fair.ruin, good=-1),
        remark=remark,
    )


_fair_night = lru_cache(maxsize=8)(Plan.night)


def answer(scenario: Scenario) -> Markup:
    plan, fair = (plan_for(scenario, scenario[f.PLAY][0], fair) for fair in (False, True))
    if not (_is_light(plan) and _is_light(fair)):
        raise InputError("This night is too large to follow a drag. It is worked out when you let go.")
    return answer_for(scenario, plan.night(), _fair_night(fair))
