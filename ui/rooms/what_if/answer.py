"""The answer under the dice in force, and which face matters to it."""

import math
from functools import lru_cache
from itertools import islice

from engine import Dice, Rule
from engine.explore import face_effects

from ... import formats
from ...figures import Figure, Numbers, headline, stock
from ...scenario import Scenario
from . import face_bars
from .measures import EDGE, WIN, Measure
from .subject import Landmark, Locked, Subject


def _change(measure: Measure, here: Landmark, ghost: Landmark) -> Numbers:
    """How far the chosen measure is from the ghost's."""
    now, before = measure.drawn(here.odds), measure.drawn(ghost.odds)
    label, detail = f"{measure.name} moved", f"{ghost.name}: {measure.write(measure.of(ghost.odds))}"
    if math.isclose(now, before, rel_tol=1e-12):
        return headline.stat(label, "no change", detail, "even")
    gap = f"{headline.arrow(now - before)} {formats.number(abs(now - before), 3)}{' points' * bool(measure.unit)}"
    return headline.stat(label, gap, detail, headline.tone(measure.good * (now - before)) if measure.good else "plain")


def _headline(scenario: Scenario) -> Numbers:
    subject = Subject(scenario)
    here, ghost, about = subject.here(), subject.ghost(), stock.link_to_game(scenario, subject.game)
    odds, money, first = here.odds, subject.measures.money, subject.measures.first
    each = []
    if money is not first:
        gain = headline.stat(money.name, money.write(odds.value), money.step, headline.tone(odds.value), about)
        each.append(headline.edge_stat(odds.value, "of the stake", about) if money is EDGE else gain)
    before = f"{ghost.name}: {headline.mean_length(ghost.odds)}" if ghost else ""
    each.append(headline.stat("Mean length", headline.mean_length(odds), before))
    if ghost:
        each.append(_change(subject.measure, here, ghost))
    remark = headline.never_ends(odds)
    if first is WIN:
        label = f"{subject.title}: chance of {subject.measures.winning}"
        return headline.chance_headline(odds.win, label, *each, remark=remark)
    label, beside = f"{subject.title}: {first.name.lower()}", first.step if first is money and not first.unit else ""
    return headline.headline(first.of(odds), label, first.write(first.of(odds)), beside, *each, remark=remark)


def _effects(rule: Rule, dice: Dice, measure: Measure, locked: Locked) -> list[list[float | None]]:
    changes = iter(face_effects(rule, dice, measure.key, dict(locked)).values())
    return [[it and it * measure.scale for it in islice(changes, len(die.faces))] for die in dice]


_ghost_effects = lru_cache(maxsize=16)(_effects)


def _most_telling(changes: list[list[float | None]]) -> str:
    sizes = [(abs(change), face) for mine in changes for face, change in enumerate(mine, 1) if change]
    if not sizes:
        return "No face matters"
    largest = max(sizes)[0]
    faces = sorted({face for size, face in sizes if math.isclose(size, largest)})
    return f"Face {faces[0]} matters most" if len(faces) == 1 else "Which faces matter"


def _which_face(scenario: Scenario) -> Numbers:
    subject = Subject(scenario)
    rule, dice, measure = subject.rule, subject.separate_dice(), subject.measure
    changes, ghost = _effects(rule, dice, measure, subject.frozen_locks), subject.ghost()
    texts = [
        ["locked" if face in held else "—" if it is None else formats.signed(it, 3) for face, it in enumerate(mine, 1)]
        for mine, held in zip(changes, subject.locked.values(), strict=True)
    ]
    ticks = None
    if ghost and ghost.dice.independent and ghost.dice.faces == dice.faces and ghost.dice != dice:
        ticks = face_bars.Ticks(ghost.name, _ghost_effects(rule, ghost.dice, measure, subject.frozen_locks))
    axis = f"{subject.title}: change in {measure.name.lower()} ({measure.step}) if a face gains 1 point"
    return face_bars.face_bars(subject, _most_telling(changes), axis, dice, changes, texts, ticks)


HEADLINE = Figure("what-if", _headline, "headline")
WHICH_FACE = Figure("which-face", _which_face, face_bars.PAINTER, face_bars.rows)
