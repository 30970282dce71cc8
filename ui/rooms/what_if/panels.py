"""The what-if page's controls, and each tool's part of it."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from engine import InputError
from engine.explore import fair_like

from ...figures import stock
from ...widgets import components, controls, messages, session
from ...widgets.controls import Control
from ...widgets.jobs import job
from ..common import BET
from ..common.onward import links_onward
from . import answer, best, face_bars, face_map, notice, sweep
from . import fields as f
from .subject import NEEDS_FACES, SEPARATE, Subject

ZOOMS = {"1": "100%", "0.5": "50%", "0.25": "25%"}
MAP_HELP = (
    "Click the map, or use the arrow keys and Enter, to load the dice; the other faces rescale. "
    "Where it is blank, no die has that loading or the game may never end."
)
NO_BEST = (
    "There is no best loading here. The answer keeps improving as some faces vanish, and at the limit the game stops "
    "ending. This is a point on the way; set a floor above 0 to get a real optimum."
)


def choose(game: str) -> None:
    """The game, its terms and the measure. They stay within reach when the game cannot be solved."""
    measure = None
    with suppress(InputError):
        subject = Subject(session.scenario())
        names = {key: it.name for key, it in subject.measures.offered.items()}
        measure = controls.switch(f.MEASURE, "Measure", names, value=subject.measure.key)
    controls.row(
        "what-if-game", controls.select(BET, "Game", controls.games(), width=12), measure, *controls.terms(game)
    )


def tool() -> None:
    """Where the game cannot be solved, the headline says why."""
    try:
        subject = Subject(session.scenario())
    except InputError:
        return
    _, settings, result, moves_faces = TOOLS[subject.scenario[f.TOOL]]
    stuck = moves_faces and not subject.dice.independent
    # One row, whatever the tool, so that the keyboard's focus stays in it when a control goes.
    switch = controls.switch(f.TOOL, "Tool", {key: it.label for key, it in TOOLS.items()})
    controls.row("what-if-tool", switch, *(_ways_on(subject) if stuck else settings(subject)))
    if stuck:
        st.info(NEEDS_FACES)
        return
    with st.container(key="what-if-tools"):
        with st.container(key="what-if-result", gap="xsmall"), messages.explained():
            result(subject)
        if subject.dice.independent:
            components.show(answer.WHICH_FACE)


def links(game: str) -> None:
    about = stock.link_to_game(session.scenario(), game)
    links_onward(game, controls.link("About this game", **about), what_if=False)


def _ways_on(subject: Subject) -> list[Control]:
    """From dice that are given as a whole throw."""
    label = "Use separate dice with the same chances" if subject.dice.faces else "Use fair dice"
    return [
        controls.button(label, SEPARATE, primary=True),
        controls.button("Sweep the rolls per seven", {f.TOOL.name: "sweep", f.PATH.name: "sevens"}),
    ]


def _sweep_settings(subject: Subject) -> list[Control]:
    route, scenario = sweep.route_of(subject), subject.scenario
    others = [
        entry
        for name, entry in scenario.schema.games.items()
        if name in scenario[f.ALSO] or (name != subject.game and sweep.same_dice(subject, name))
    ]
    settings = [controls.select(f.PATH, "Along", sweep.path_choices(subject), value=route.kind)]
    if route.face:
        settings.append(controls.select(f.FACE, "Face", subject.face_choices(), value=str(route.face)))
    if others:
        settings.append(controls.several(f.ALSO, "Also plot", controls.games(others), 4))
    return settings


def _sweep(_: Subject) -> None:
    components.show(sweep.SWEEP)


def _map_settings(subject: Subject) -> list[Control]:
    faces, (x, y) = subject.face_choices(), face_map.axes_of(subject)
    return [
        controls.select(f.X, "Across", faces, value=str(x)),
        controls.select(f.Y, "Up", faces, value=str(y)),
        controls.select(f.UP_TO, "Axes to", ZOOMS),
    ]


def _map(_: Subject) -> None:
    components.show(face_map.MAP)
    st.caption(MAP_HELP)


def _best_settings(subject: Subject) -> list[Control]:
    return [
        controls.select(f.AIM, "Aim", best.aims(subject)),
        controls.select(f.LOAD, "By loading", subject.load_choices(), value=subject.load),
        controls.text(f.FLOOR, "Floor", help="The least chance for a face, such as 0.1 or 10%", width=4.5),
        controls.text(f.CEILING, "Ceiling", help="The greatest chance for a face, such as 0.25 or 25%", width=4.5),
    ]


def _best(subject: Subject) -> None:
    aims = best.aims(subject)
    search = best.Search.of(subject)
    with components.on_release("best", answer=False, gap="xsmall"):
        if not (found := job("best", search, "Searching", lambda _: best.found(search))):
            return
        if not found.attained:
            components.show_fixed("no-best", "note", stock.note(NO_BEST, "warning"))
        components.show_fixed("best", "stats", best.verdict(subject, found))
        title = f"{subject.title}: the loading with the {aims[search.goal].lower()} {subject.measure.name.lower()}"
        title += " found" * (not found.proven)
        bars = face_bars.loading_bars(subject, title, found.dice, ("these dice", subject.dice), found.exact)
        components.show_fixed("best-loading", face_bars.PAINTER, bars, face_bars.rows)
    controls.row("load-best", controls.button("Load these dice", best.LOAD_BEST, primary=True))
    st.caption("Locked faces keep their chances. Only loadings under which the game surely ends are considered.")


def _notice_settings(subject: Subject) -> list[Control]:
    return [
        controls.text(f.POWER, "Power", help="The chance that the test catches the loading", width=4.5),
        controls.text(f.ALPHA, "Significance", help="The chance that the test accuses fair dice", width=6),
        controls.select(f.LOAD, "The cheat may load", subject.load_choices(), value=subject.load),
    ]


def _notice(subject: Subject) -> None:
    with components.on_release("notice", answer=False, gap="xsmall"):
        asked = subject.dice, subject.game, notice.levels(subject.scenario)
        if noticed := job("notice", asked, "Testing", lambda _: notice.noticing(subject)):
            components.show_fixed("noticed", "stats", noticed[0])
            if noticed[1]["series"]:
                components.show_fixed("power", "lines", noticed[1], stock.rows_of_lines)
    _quietest(subject)


def _quietest(subject: Subject) -> None:
    st.header("The least detectable loading that beats this game", anchor=False)
    search = notice.Search.of(subject)
    if (cheats := job("quietest", search, "Searching", lambda _: notice.found(search))) is None:
        return
    with components.on_release("quietest", answer=False, gap="xsmall"):
        components.show_fixed("quietest", "note", stock.note(notice.sentence(subject, cheats)))
        if cheats and math.isfinite(cheats[0].rolls):
            title, dice = f"{subject.title}: the quietest loading found", cheats[0].dice
            bars = face_bars.loading_bars(subject, title, dice, ("fair dice", fair_like(dice)))
            components.show_fixed("quietest-loading", face_bars.PAINTER, bars, face_bars.rows)
            controls.row("load-quietest", controls.button("Load these dice", notice.LOAD_QUIETEST, primary=True))
        if exposure := notice.exposure(subject, cheats):
            components.show_fixed("edge-against-detection", "lines", exposure, stock.rows_of_lines)


class Tool(NamedTuple):
    label: str
    settings: Callable[[Subject], list[Control]]
    result: Callable[[Subject], None]
    moves_faces: bool = False
    """It is of no use unless the dice are separate."""


TOOLS = {
    "sweep": Tool("Sweep", _sweep_settings, _sweep),
    "map": Tool("Map", _map_settings, _map, moves_faces=True),
    "best": Tool("Best loading", _best_settings, _best, moves_faces=True),
    "notice": Tool("Would anyone notice?", _notice_settings, _notice),
}
