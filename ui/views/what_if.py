"""What if: the measure now, and which face matters to it."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from engine.explore.paths import Face
from engine.explore.sweeps import face_effects
from engine.solver.solve import solve_fast

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, die_fields, title
from .answer import chance_headline, change_stat, edge_stat, fair_odds, length_stat, never_ends
from .charts import round_up
from .markup import note, stat, tag, tone

NEEDS_SLIDERS = "This moves the faces of separate dice. Go back to the sliders to use it."


class Measure(NamedTuple):
    name: str
    unit: str
    """Of a value on an axis."""
    step: str
    """Of a change."""
    scale: float
    write: Callable[[float], str]

    @property
    def axis(self) -> str:
        return f"{self.name} ({self.unit})"


def measure_of(key: str, game: str) -> Measure:
    if key == "value" and game == f.DUEL:
        return Measure("Player's edge", "money a game", "money a game", 1, formats.signed)
    return {
        "win": Measure("Win chance", "%", "percentage points", 100, formats.chance),
        "value": Measure("Player's edge", "% of the stake", "percentage points", 100, formats.edge),
        "mean_rolls": Measure("Mean length", "rolls", "rolls", 1, formats.number),
    }[key]


def face_name(face: Face, game: str) -> str:
    first, second = (f"{field.name.capitalize()} die" for field in die_fields(game))
    return f"{ {'first': first, 'second': second, 'both': 'Both dice'}[face.die] }, face {face.number}"


def answer(scenario: Scenario) -> Markup:
    game = scenario[f.BET]
    odds, fair = (
        solve_fast(scenario.rule(game), scenario.dice(game)),
        fair_odds(scenario.rule(game), scenario.fair(game)),
    )
    if game == f.DUEL:
        label = "The duel pays something"
        edge = stat("Player's edge", formats.signed(odds.value), "a game, after the ticket", tone(odds.value))
    else:
        label, edge = f"{title(game)} wins", edge_stat(odds.value, "of the stake")
    figures = edge, length_stat(odds, fair), change_stat(odds.win, fair.win)
    return chance_headline(odds.win, label, *figures, remark=never_ends(odds))


def effects(scenario: Scenario) -> dict[Face, float | None]:
    """In the measure's own units."""
    game, key = scenario[f.BET], scenario[f.MEASURE]
    changes = face_effects(scenario.rule(game), scenario.dice(game), key, scenario.locked(game))
    return {face: change and change * measure_of(key, game).scale for face, change in changes.items()}


def which_face(scenario: Scenario) -> Markup:
    game, key = scenario[f.BET], scenario[f.MEASURE]
    if not scenario.dice(game).independent:
        return note(NEEDS_SLIDERS, "absent")
    changes, measure = effects(scenario), measure_of(key, game)
    top = round_up(max((abs(change) for change in changes.values() if change and abs(change) < 1e300), default=0))

    def row(face: Face, change: float | None) -> Markup:
        share = min(1, abs(change or 0) / top) / 2
        style = f"width:{share:.1%};left:{0.5 - share * ((change or 0) < 0):.1%}"
        text = "—" if change is None else formats.signed(change, 3)
        return tag(
            "div.effect", tag("span", f"Face {face.number}"), tag("span.bar", tag("i", style=style)), tag("b", text)
        )

    dice = (
        tag(
            f"div.{field.name}",
            tag("b.die", f"{field.name.capitalize()} die"),
            *(row(*it) for it in changes.items() if it[0].die == name),
        )
        for name, field in zip(("first", "second"), die_fields(game), strict=True)
    )
    about = f"{measure.name.lower()} gained, in {measure.step}, for one more point on a face"
    return tag(
        "figure.chart",
        tag("figcaption", tag("b", "Which face matters"), tag("span.legend", about)),
        tag("div.effects", *dice),
    )
