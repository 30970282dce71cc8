"""One or several games along a path through the dice."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from engine import Dice, InputError, Rule
from engine.explore import Face, Held, Path, Sweep, along_faces, along_sevens, from_fair, sweep
from engine.progress import part

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from ...scenario import GameEntry, Scenario
from .fields import ALSO, FACE, PATH
from .measures import Measure, bulk
from .subject import Landmark, Subject

PATHS = {"face": "One face", "opposite": "Opposite faces", "sevens": "Rolls per seven", "from-fair": "Even to these"}
STYLES = [("now", "line"), ("first", "line"), ("second", "line"), ("loss", "dashed"), ("ink", "dashed")]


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


def comparable(subject: Subject, entry: GameEntry) -> bool:
    """Whether a game can share the picture: it is played with the same dice, and measured in the same units."""
    scenario = subject.scenario
    same_units = entry.staked == subject.staked or subject.measure.key != "value"
    return same_units and entry.dice_set(scenario).name == scenario.dice_set(subject.game).name


def _break_even(title: str, found: Sweep, route: Route, rough: bool) -> str:
    digits = 4 if not rough else 3 if len(found.positions) > 20 else 2
    places = [formats.short(root * route.stretch, digits) for root in found.break_evens]
    if not places:
        return f"{title} never breaks even on this path"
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
    subject: Subject, landmark: Landmark, route: Route, path: Path, rough: bool
) -> tuple[Numbers, list[Numbers]]:
    """Its marker. Dice that are off the path bring their own curve, or else a line at their level."""
    measure, position, extra = subject.measure, path.find(landmark.dice), []
    level = measure.drawn(landmark.odds)
    if position is None and landmark.dice is not subject.dice:
        if own := _own_curve(subject.rule, landmark.dice, route, rough):
            found, position = own
            curve = found.positions * route.stretch, measure.drawn(found.odds)
            extra = [stock.series(f"the same sweep from {landmark.name}", *curve, landmark.colour, "dashed")]
    if position is None:
        ends = [path.low * route.stretch, path.high * route.stretch]
        extra = [stock.series("", ends, [level] * 2, landmark.colour, "dashed")]
    return landmark.marker(
        measure, None if position is None else (position * route.stretch, level), "off this path"
    ), extra


def _y_axis(measure: Measure, curves: list[Numbers], markers: list[Numbers]) -> Numbers:
    low, high = bulk(np.hstack([curve["y"] for curve in curves]))
    levels = [level for marker in markers for _, level in marker["at"] if np.isfinite(level)]
    return stock.axis(measure.axis, low and min([low, *levels]), high and max([high, *levels]), unit=measure.unit)


def _sweep(scenario: Scenario, rough: bool = False) -> Numbers:
    subject = Subject(scenario)
    measure, route = subject.measure, route_of(subject)
    path, games = route.through(subject.dice, subject.locked), list(dict.fromkeys([subject.game, *scenario[ALSO]]))
    curves, evens, notes = [], [], []
    for done, (game, style) in enumerate(zip(games, STYLES, strict=False)):
        title = scenario.title(game)
        try:
            if not comparable(subject, scenario.entry(game)):
                raise InputError("It has other dice, or other units.")
            with part(done, len(games)):
                found = sweep(scenario.rule(game), path, rough, len(games))
        except InputError as refusal:
            if game == subject.game:
                raise
            notes.append({"label": f"{title} is left out. {refusal}", "at": []})
            continue
        x, y = found.positions * route.stretch, measure.drawn(found.odds)
        curves.append(stock.series(title, x, y, *style))
        roots = [root * route.stretch for root in found.break_evens]
        at = [(root, 0 if measure.key == "value" else float(np.interp(root, x, y))) for root in roots]
        evens.append(
            {"label": _break_even(title, found, route, rough), "shape": "diamond", "colour": style[0], "at": at}
        )

    title, markers, extras = evens[0]["label"], [], []
    for landmark in subject.landmarks():
        marker, extra = _landmark(subject, landmark, route, path, rough)
        markers.append(marker)
        extras += extra
    evens[0]["label"] = "break-even" * bool(evens[0]["at"])
    numbers = stock.lines(title, route.axis(subject), _y_axis(measure, curves, markers), [*curves, *extras], height=0)
    markers += [*evens, *notes]
    alt = ". ".join(filter(None, [title, *(it["label"] for it in markers if it is not evens[0])]))
    return numbers | {"markers": markers, "alt": alt}


def _rows(numbers: Numbers) -> Table:
    x, y = (f"{numbers[it]['label']}{' (%)' * bool(numbers[it]['unit'])}" for it in "xy")
    curves = [it for it in numbers["series"] if it["name"]]
    return ("Game", x, y), [(it["name"], *point) for it in curves for point in zip(it["x"], it["y"], strict=True)]


SWEEP = Figure("sweep", _sweep, "what_if/sweep.js", _rows, partial(_sweep, rough=True))
