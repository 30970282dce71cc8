"""The answer under the dice in force, and which face matters to it."""

from functools import lru_cache
from itertools import islice

from engine import Dice, Odds, Rule
from engine.explore import Held, face_effects

from ... import formats
from ...figures import Figure, Numbers, headline, stock
from ...scenario import Scenario
from . import face_bars
from .measures import GAIN, WIN, Measure
from .subject import Subject


def _change(subject: Subject, ghost: Odds[float]) -> Numbers:
    """How far the chosen measure is from the ghost's."""
    measure, name = subject.measure, subject.scenario.ghost_name
    now, before = measure.drawn(subject.odds), measure.drawn(ghost)
    label, detail = f"{measure.name} moved", f"{name}: {measure.write(measure.of(ghost))}"
    if now == before or abs(now - before) < 1e-12 * abs(before):
        return headline.stat(label, "no change", detail, "even")
    gap = f"{headline.arrow(now - before)} {formats.number(abs(now - before), 3)}{' points' * bool(measure.unit)}"
    good = "plain" if measure.key == "mean_rolls" else headline.tone(measure.scale * (now - before))
    return headline.stat(label, gap, detail, good)


def _headline(scenario: Scenario) -> Numbers:
    subject = Subject(scenario)
    odds, ghost, about = subject.odds, subject.landmarks()[0].odds, stock.link_to_game(scenario, subject.game)
    gain = headline.stat(GAIN.name, GAIN.write(odds.value), "money a game", headline.tone(odds.value), about)
    each = (
        headline.edge_stat(odds.value, "of the stake", about) if subject.staked else gain,
        headline.length_stat(scenario, odds, ghost),
        _change(subject, ghost),
    )
    first, remark = next(iter(subject.measures.values())), headline.never_ends(odds)
    if first is WIN:
        return headline.chance_headline(odds.win, f"{subject.title}: chance of a win", *each, remark=remark)
    label, large = f"{subject.title}: {first.name.lower()}", first.write(first.of(odds))
    return headline.headline(first.of(odds), label, large, "", *each, remark=remark)


def _effects(rule: Rule, dice: Dice, measure: Measure, locked: Held | None = None) -> list[list[float | None]]:
    changes = iter(face_effects(rule, dice, measure.key, locked).values())
    return [[it and it * measure.scale for it in islice(changes, len(die.faces))] for die in dice]


_ghost_effects = lru_cache(maxsize=16)(_effects)


def _which_face(scenario: Scenario) -> Numbers:
    subject = Subject(scenario)
    rule, dice, measure = subject.rule, subject.separate_dice(), subject.measure
    changes, ghost = _effects(rule, dice, measure, subject.locked), subject.landmarks()[0]
    texts = [["—" if it is None else formats.signed(it, 3) for it in mine] for mine in changes]
    alike = ghost.dice.independent and ghost.dice.faces == dice.faces and ghost.dice != dice
    ticks = _ghost_effects(rule, ghost.dice, measure) if alike else None
    axis = f"{subject.title}: change in {measure.name.lower()} ({measure.step}) if a face gains 1 point"
    return face_bars.face_bars(subject, "Which face matters", axis, dice, changes, texts, ticks, ghost.name)


HEADLINE = Figure("what-if", _headline, "headline")
WHICH_FACE = Figure("which-face", _which_face, face_bars.PAINTER, face_bars.rows)
