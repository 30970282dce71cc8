"""What if: one or several bets along a path through the dice."""

import streamlit as st

from engine import solve
from engine.explore import paths
from engine.explore.paths import Face, Path
from engine.explore.sweeps import sweep
from engine.progress import part_of

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, title
from ..views.what_if import face_name, measure_of
from ..widgets import components, controls, messages
from ..widgets.jobs import job
from . import plots

PATHS = {
    "face": "One face",
    "opposite": "Opposite faces",
    "sevens": "Rolls per seven",
    "from-fair": "Fair to these dice",
}


def face_choices(scenario: Scenario, game: str) -> dict[str, str]:
    first, second = (len(die.weights) for die in (scenario.fair(game).first, scenario.fair(game).second))
    sides = {"first": first, "second": second, "both": min(first, second)}
    faces = [Face(die, number) for die in sides for number in range(1, sides[die] + 1)]
    return {f.FACE.write(face): face_name(face, game) for face in faces}


def _path(scenario: Scenario, game: str) -> tuple[Path, str, float]:
    """The path, the name of its axis, and the scale of that axis."""
    dice, kind, face = scenario.dice(game), scenario[f.PATH], scenario[f.FACE]
    if kind == "sevens":
        return paths.along_sevens(dice), "rolls per seven", 1
    if kind == "from-fair":
        return paths.from_fair(dice), "the way from fair dice to these (%)", 100
    faces, name = [face], face_name(face, game)
    if kind == "opposite":
        faces.append(paths.opposite(dice, face))
        name += f" and face {faces[1].number}, each"
    return paths.along_faces(dice, faces, scenario.locked(game)), f"{name}: chance (%)", 100


def panel(scenario: Scenario) -> None:
    game = scenario[f.BET]
    with controls.row():
        controls.select(f.PATH, "Along", PATHS)
        if scenario[f.PATH] in ("face", "opposite"):
            controls.select(f.FACE, "Face", face_choices(scenario, game))
        if game != f.DUEL:
            controls.several(f.ALSO, "Also plot", {name: title(name) for name in f.ALSO.choices}, max_selections=4)
    with components.settled("sweep"), messages.explained():
        _draw(scenario, list(dict.fromkeys([game, *(scenario[f.ALSO] if game != f.DUEL else ())])))


def _break_evens(game: str, roots: list[float], stretch: float) -> str:
    places = formats.listing(f"**{formats.short(root * stretch, 8)}{'%' * (stretch > 1)}**" for root in roots)
    return f"{title(game)} " + (f"breaks even at {places}." if places else "has no break-even point on this path.")


def _draw(scenario: Scenario, games: list[str]) -> None:
    key, dice = scenario[f.MEASURE], scenario.dice(games[0])
    (path, axis, stretch), measure = _path(scenario, games[0]), measure_of(key, games[0])
    rules = [scenario.rule(game) for game in games]
    sweeps = job(
        "sweep",
        scenario,
        "Sweeping",
        lambda progress: [
            sweep(rule, path, progress=part_of(progress, at, len(rules))) for at, rule in enumerate(rules)
        ],
    )
    if not sweeps:
        return
    plot, x = plots.figure(axis, measure.axis, height=420), sweeps[0].positions * stretch
    curves = [getattr(each.odds, key) * measure.scale for each in sweeps]
    for game, curve, style in zip(games, curves, plots.SEVERAL, strict=False):
        plots.line(plot, title(game), x, curve, *style)
    for name, these, colour in (("fair dice", paths.fair_like(dice), plots.FAIR), ("these dice", dice, plots.NOW)):
        levels, at = [getattr(solve(rule, these), key) * measure.scale for rule in rules], path.find(these)
        if at is None:
            plots.line(plot, f"{name} (off this path)", x[[0, -1]], levels[:1] * 2, colour, opacity=0.5, line_width=1.5)
        else:
            plots.marks(
                plot, name, [at * stretch] * len(rules), levels, colour, "square" if these != dice else "circle"
            )
    roots = [root * stretch for each in sweeps for root in each.break_evens]
    levels = [level * measure.scale for each in sweeps for level in getattr(each.at_break_evens, key)]
    plots.marks(plot, "break-even", roots, levels, plots.GAIN, "diamond")
    st.markdown(
        " ".join(_break_evens(game, each.break_evens, stretch) for game, each in zip(games, sweeps, strict=True))
    )
    plots.show(
        plot, "sweep", [axis, *(f"{title(game)}: {measure.axis}" for game in games)], zip(x, *curves, strict=True)
    )
