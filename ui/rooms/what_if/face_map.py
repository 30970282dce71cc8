"""The answer over the chances of two faces."""

from functools import partial
from itertools import product

import numpy as np

from engine.explore import Face, Map, Plane

from ...figures import Figure, Numbers, Table, stock
from ...room import Action
from ...scenario import Changes, Scenario
from .fields import UP_TO, X, Y
from .measures import Measure, bulk
from .subject import Subject

LATTICE = 26  # the most plus signs along an axis


def axes_of(subject: Subject) -> tuple[Face, Face]:
    x = subject.fitted(subject.scenario[X], avoiding=subject.scenario[Y])
    return x, subject.fitted(subject.scenario[Y], avoiding=x)


def _plane(subject: Subject) -> Plane:
    return Plane(subject.dice, *axes_of(subject), subject.locked)


def _span(measure: Measure, found: Map) -> str:
    values, name = measure.of(found.odds), measure.name.lower()
    known = values[~np.isnan(values)]
    if not len(known):
        return f"no {name} on this map"
    low, high = (measure.write(float(end)) for end in sorted([known.min(), known.max()], reverse=measure.scale < 0))
    return f"the {name} is {low} all over this map" if low == high else f"the {name} runs from {low} to {high}"


def _winning(found: Map) -> np.ndarray:
    """Points of a lattice at which the player gains, as percentages; none if there is no loss to tell them from."""
    step = -(-len(found.chances) // LATTICE)
    gaining = (found.gains[::step, ::step] > 0) & (found.gains < 0).any()
    return 100 * found.chances[::step][np.argwhere(gaining)[:, ::-1]]


def _map(scenario: Scenario, rough: bool = False) -> Numbers:
    subject = Subject(scenario)
    measure, plane, top = subject.measure, _plane(subject), float(scenario[UP_TO])
    found = plane.map(subject.rule, top, rough)
    values, pieces = measure.drawn(found.odds).ravel(), 100 * found.break_even()
    markers = []
    for landmark in subject.landmarks():
        at = plane.find(landmark.dice)
        shown = [100 * chance for chance in at] if at and max(at) <= top else None
        markers.append(landmark.marker(measure, shown, "not on this map"))
    if len(pieces):
        markers.append({"label": "break-even", "shape": "line", "colour": "ink", "at": []})
    if len(winning := _winning(found)):
        markers.append({"label": "you gain", "shape": "plus", "colour": "ink", "at": []})
    x, y = (stock.axis(f"{subject.face_name(face)}: chance", unit="%", given=True) for face in (plane.x, plane.y))
    title = f"{subject.title}: {_span(measure, found)}"
    return {
        "title": title,
        "alt": f"{title}. Across: {x['label']}. Up: {y['label']}. {'. '.join(it['label'] for it in markers)}.",
        "x": x,
        "y": y,
        "z": stock.axis(measure.axis, *bulk(values), unit=measure.unit, name=measure.name),
        "gain": measure.good if measure.key == "value" else 0,
        "chances": (100 * found.chances).round(10),
        "values": values.astype(np.float32) if rough else values,
        "endless": np.flatnonzero(~np.isfinite(values) & ~np.isnan(found.odds.win).ravel()),
        "breakEven": pieces.round(3),
        "winning": winning.round(3),
        "markers": markers,
    }


def _rows(numbers: Numbers) -> Table:
    header = [f"{numbers[it]['label']}{' (%)' * bool(numbers[it]['unit'])}" for it in "xyz"]
    points = product(numbers["chances"].tolist(), repeat=2)
    return header, ((x, y, value) for (y, x), value in zip(points, numbers["values"].tolist(), strict=True))


def _load_point(scenario: Scenario, across: str, up: str) -> Changes:
    subject = Subject(scenario)
    return subject.loading(_plane(subject).dice_at(across, up))


MAP = Figure("map", _map, "what_if/map.js", _rows, partial(_map, rough=True))
LOAD_POINT = Action("load-map-point", _load_point)
