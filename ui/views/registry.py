"""The views that the live route may be asked for, and the lane that each travels in."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from engine import InputError

from ..scenario.scenario import Scenario
from . import answer, collect, duel, felt, night, one_bet, pass_line, tapping, what_if
from .markup import note


class View(NamedTuple):
    draw: Callable[[Scenario], Markup]
    lane: str = "charts"
    """Each lane has one request in flight, so slow views never hold up quick ones."""
    half_rate: bool = False
    """During a drag, it rides on every second request of its lane."""


VIEWS = {
    "totals": View(answer.totals),
    "collect": View(collect.answer, "headline"),
    "collect-methods": View(collect.methods),
    "collect-integrand": View(collect.integrand),
    "collect-when": View(collect.when),
    "collect-parting": View(collect.parting),
    "collect-holding-back": View(collect.holding_back),
    "pass": View(pass_line.answer, "headline"),
    "pass-distance": View(pass_line.distance),
    "pass-sources": View(pass_line.sources),
    "pass-argument": View(pass_line.argument),
    "duel": View(duel.answer, "headline"),
    "duel-recursion": View(duel.recursion),
    "duel-grid": View(duel.grid),
    "duel-distribution": View(duel.distribution),
    "bet": View(one_bet.answer, "headline"),
    "bet-detail": View(one_bet.detail),
    "hand": View(one_bet.hand),
    "felt": View(felt.felt, "layout"),
    "ranking": View(felt.ranking, "layout", half_rate=True),
    "what-if": View(what_if.answer, "headline"),
    "which-face": View(what_if.which_face),
    "night": View(night.answer, "headline"),
    "pad": View(tapping.pad),
}


def render(name: str, scenario: Scenario) -> Markup:
    """A view that these dice do not allow shows the reason in its place."""
    try:
        return VIEWS[name].draw(scenario)
    except InputError as error:
        return note(error, "absent")
