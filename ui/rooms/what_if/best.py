"""The best loading."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from engine import Dice, Rule, optimise
from engine.explore import Best

from ...figures import Numbers, headline
from ...room import Action
from ...scenario import Changes, Scenario
from .fields import AIM, CEILING, FLOOR
from .subject import Locked, Subject


class Search(NamedTuple):
    rule: Rule
    dice: Dice
    load: str
    goal: str
    measure: str
    floor: Fraction
    ceiling: Fraction
    locked: Locked

    @classmethod
    def of(cls, subject: Subject) -> "Search":
        scenario = subject.scenario
        limits = scenario[FLOOR], scenario[CEILING], subject.frozen_locks
        return cls(subject.rule, subject.separate_dice(), subject.load, scenario[AIM], subject.measure.key, *limits)


@lru_cache(maxsize=8)
def found(search: Search) -> Best:
    return optimise(*search[:-1], locked=dict(search.locked))


def aims(subject: Subject) -> dict[str, str]:
    """The aim is for the player's gain, so it reads the other way round for the house edge."""
    return {"max": "Greatest", "min": "Least"} if subject.measure.scale > 0 else {"max": "Least", "min": "Greatest"}


def verdict(subject: Subject, best: Best) -> Numbers:
    measure, label, why = subject.measure, "Best found", "by a search; no proof"
    if best.proven:
        label, why = "Proven best", "checked in exact fractions" if best.exact else "to within 10⁻⁹"
    if not best.attained:
        label, why = "On the way to the limit", "not a best loading"
    return headline.stats(
        headline.stat(label, measure.write(measure.of(best.odds)), why),
        headline.stat("These dice", measure.write(measure.of(subject.here().odds)), measure.name.lower()),
        headline.stat("A game would last", headline.mean_length(best.odds), "on average"),
    )


def _load(scenario: Scenario) -> Changes:
    subject = Subject(scenario)
    return subject.loading(found(Search.of(subject)).dice)


LOAD_BEST = Action("load-best", _load)
