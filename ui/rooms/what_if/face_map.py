"""The answer over the chances of two faces."""

from functools import partial
from itertools import product

import numpy as np

from engine.explore import Face, Plane

from ...figures import Figure, Numbers, Table, stock
from ...room import Action
from ...scenario import Changes, Scenario
from .fields import UP_TO, X, Y
from .measures import bulk
from .subject import Subject


def axes_of(subject: Subject) -> tuple[Face, Face]:
    x = subject.fitted(subject.scenario[X], avoiding=subject.scenario[Y])
    return x, subject.fitted(subject.scenario[Y], avoiding=x)


def _plane(subject: Subject) -> Plane:
    return Plane(subject.dice, *axes_of(subject), subject.locked)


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
    x, y = (stock.axis(f"{subject.face_name(face)}: chance", unit="%") for face in (plane.x, plane.y))
    title = f"{subject.title}: {measure.name.lower()} over two faces"
    return {
        "title": title,
        "alt": f"{title}. Across: {x['label']}. Up: {y['label']}. {'. '.join(it['label'] for it in markers[:2])}.",
        "x": x,
        "y": y,
        "z": stock.axis(measure.axis, *bulk(values), unit=measure.unit, name=measure.name),
        "gain": np.sign(measure.scale) if measure.key == "value" else 0,
        "chances": (100 * found.chances).round(10),
        "values": values.astype(np.float32) if rough else values,
        "endless": np.flatnonzero(~np.isfinite(values) & ~np.isnan(found.odds.win).ravel()),
        "breakEven": pieces.round(3),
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
