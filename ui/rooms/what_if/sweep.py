"""One or several games along a path through the dice."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine import Dice, InputError, Rule
from engine.explore import Face, Held, Path, Sweep, along_faces, along_sevens, from_fair, sweep
from engine.progress import part
from engine.solver import solve_fast

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...scenario import Scenario
from .fields import ALSO, FACE, PATH
from .measures import Measure, bulk
from .subject import Landmark, Subject, short_title

PATHS = {
    "face": "One face",
    "opposite": "Opposite faces",
    "sevens": "Rolls per seven",
    "from-fair": "Even to these dice",
}
STYLES = [("now", "line"), ("first", "line"), ("second", "line"), ("red", "dashed"), ("ink", "dashed")]
ONE_SIDED = {-1: "favours the house", 0: "is exactly even", 1: "favours the player"}


class Route(NamedTuple):
    """A kind of path, which can be laid through any dice."""

    kind: str
    face: Face | None = None

    def through(self, dice: Dice, locked: Held | None = None) -> Path:
        if self.face is None:
            return (along_sevens if self.kind == "sevens" else from_fair)(dice, locked)
        return along_faces(dice, [self.face, *([self.face.opposite(dice)] if self.kind == "opposite" else [])], locked)

    @property
    def stretch(self) -> int:
        return 1 if self.kind == "sevens" else 100

    def axis(self, subject: Subject) -> Numbers:
        if self.kind == "sevens":
            return stock.axis("Rolls per seven", unit="")
        if self.face is None:
            return stock.axis("The way from even weights to these dice", unit="%")
        other = f" and face {self.face.opposite(subject.dice).number}, each" if self.kind == "opposite" else ""
        return stock.axis(f"{subject.face_name(self.face)}{other}: chance", unit="%")


def path_choices(subject: Subject) -> dict[str, str]:
    dice = subject.dice
    has_sevens = not dice.independent or (len(dice) == 2 and 7 in dice.cell_totals)
    fits = {"face": dice.independent, "opposite": dice.independent, "sevens": has_sevens, "from-fair": True}
    return {kind: label for kind, label in PATHS.items() if fits[kind]}


def route_of(subject: Subject) -> Route:
    choices, wanted = path_choices(subject), subject.scenario[PATH]
    kind = wanted if wanted in choices else next(iter(choices))
    return Route(kind, subject.fitted(subject.scenario[FACE]) if kind in ("face", "opposite") else None)


def same_dice(subject: Subject, game: str) -> bool:
    with suppress(InputError):
        return subject.scenario.dice_set(game).name == subject.scenario.dice_set(subject.game).name
    return False


def _companion(subject: Subject, game: str) -> Subject:
    """Another game for the same picture."""
    if not same_dice(subject, game):
        raise InputError("It has other dice.")
    other = Subject(subject.scenario, game)
    if other.measure is not subject.measure:
        raise InputError(f"It has no {subject.measure.name.lower()} in these units.")
    return other


def _break_even(title: str, found: Sweep, route: Route, rough: bool) -> str:
    digits = 5 if not rough else 3 if len(found.positions) > 20 else 2
    places = [formats.short(root * route.stretch, digits) for root in found.break_evens]
    if not places and len(found.signs) == 1:
        return f"{title} {ONE_SIDED[min(found.signs)]} all along this path"
    if not places:
        return f"{title} never {'breaks even' if found.signs else 'settles'} on this path"
    where = formats.listing(f"{place}%" for place in places) if route.stretch > 1 else formats.listing(places)
    return f"{title} breaks even at {'about ' * rough}{where}{' rolls per seven' * (route.kind == 'sevens')}"


@lru_cache(maxsize=16)
def _own_curve(rule: Rule, dice: Dice, route: Route, rough: bool) -> tuple[Sweep, float] | None:
    """The same kind of sweep through other dice, and their place on it, if it passes through them."""
    with suppress(InputError):
        path = route.through(dice)
        if route.kind != "from-fair" and (position := path.find(dice)) is not None:
            return sweep(rule, path, rough), position
    return None


def _landmark(
    plotted: list[Subject], landmark: Landmark, route: Route, path: Path, rough: bool
) -> tuple[Numbers, list[Numbers]]:
    """Its marker, on every curve. Dice that are off the path bring their own curve, or else a line at their level."""
    subject, *others = plotted
    measure, position = subject.measure, path.find(landmark.dice)
    level = measure.drawn(landmark.odds)
    if position is not None:
        marker = landmark.marker(measure, (position * route.stretch, level))
        for other in others:
            with suppress(InputError):
                marker["at"].append((position * route.stretch, measure.drawn(solve_fast(other.rule, landmark.dice))))
        return marker, []
    if landmark.dice != subject.dice and (own := _own_curve(subject.rule, landmark.dice, route, rough)):
        found, position = own
        curve = found.positions * route.stretch, measure.drawn(found.odds)
        marker = landmark.marker(measure, (position * route.stretch, level))
        return marker, [stock.series(f"the same sweep from {landmark.name}", *curve, landmark.colour, "dashed")]
    ends = [path.low * route.stretch, path.high * route.stretch]
    marker = landmark.marker(measure, None, "off this path") | {"shape": "dashes"}
    return marker, [stock.series("", ends, [level] * 2, landmark.colour, "dashed")]


def _y_axis(measure: Measure, curves: list[Numbers], markers: list[Numbers]) -> Numbers:
    low, high = bulk(np.hstack([curve["y"] for curve in curves]))
    levels = [level for marker in markers for _, level in marker["at"] if np.isfinite(level)]
    return stock.axis(measure.axis, low and min([low, *levels]), high and max([high, *levels]), unit=measure.unit)


def _crossings(subject: Subject, found: Sweep, route: Route, rough: bool, colour: str) -> Numbers:
    """The marker of a game's break-even points, which lie on its curve as it is drawn."""
    levels = np.interp(found.break_evens, found.positions, subject.measure.drawn(found.odds)).tolist()
    at = [
        (root * route.stretch, 0 if subject.measure.key == "value" else level)
        for root, level in zip(found.break_evens, levels, strict=True)
    ]
    label = _break_even(subject.title, found, route, rough)
    return {"label": label, "game": subject.title, "shape": "diamond" if at else None, "colour": colour, "at": at}


def _sweep(scenario: Scenario, rough: bool = False) -> Numbers:
    subject = Subject(scenario)
    measure, route = subject.measure, route_of(subject)
    path, games = route.through(subject.dice, subject.locked), list(dict.fromkeys([subject.game, *scenario[ALSO]]))
    plotted, curves, evens, notes = [], [], [], []
    for done, (game, style) in enumerate(zip(games, STYLES, strict=False)):
        try:
            it = _companion(subject, game) if done else subject
            with part(done, len(games)):
                found = sweep(it.rule, path, rough, len(games))
        except InputError as refusal:
            if not done:
                raise
            notes.append({"label": f"{short_title(scenario, game)} is left out. {refusal}", "at": []})
            continue
        plotted.append(it)
        curves.append(stock.series(it.title, found.positions * route.stretch, measure.drawn(found.odds), *style))
        evens.append(_crossings(it, found, route, rough, style[0]))

    markers, extras = [], []
    for landmark in subject.landmarks():
        marker, extra = _landmark(plotted, landmark, route, path, rough)
        markers.append(marker)
        extras += extra
    title, y = evens[0]["label"], _y_axis(measure, curves, markers)
    alt = f"{title}. " + " ".join(f"{it['label'].rstrip('.')}." for it in [*markers, *evens[1:], *notes])
    evens[0]["label"] = "break-even" * bool(evens[0]["at"])
    numbers = stock.lines(title, route.axis(subject), y, [*curves, *extras], height=0)
    return numbers | {"markers": [*markers, *evens, *notes], "alt": alt}


def _rows(numbers: Numbers) -> Table:
    x, y = (f"{numbers[it]['label']}{' (%)' * bool(numbers[it]['unit'])}" for it in "xy")
    curves = [it for it in numbers["series"] if it["name"]]
    points = [(it["name"], *point) for it in curves for point in zip(it["x"], it["y"], strict=True)]
    evens = [(f"{it['game']}: break-even", at, None) for it in numbers["markers"] if "game" in it for at, _ in it["at"]]
    return ("Game", x, y), points + evens


SWEEP = Figure("sweep", _sweep, "what_if/sweep.js", _rows, partial(_sweep, rough=True))
