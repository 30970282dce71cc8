"""The what-if page's controls, and each tool's part of it."""

import math
from contextlib import suppress

import streamlit as st

from engine import InputError

from ...figures import stock
from ...widgets import components, controls, messages
from ...widgets.jobs import job
from ..common import BET
from . import answer, best, face_bars, face_map, notice, sweep
from . import fields as f
from .subject import NEEDS_FACES, SEPARATE, Subject

ZOOMS = {"1": "0 to 100%", "0.5": "0 to 50%", "0.25": "0 to 25%"}
NO_BEST = (
    "There is no best loading here. The answer keeps improving as some faces vanish, and at the limit the game stops "
    "ending. This is a point on the way; set a floor above 0 to get a real optimum."
)


def choose(subject: Subject) -> None:
    """The game, its terms and the measure. They stay within reach when the game cannot be solved."""
    measure = None
    with suppress(InputError):
        names = {key: it.name for key, it in subject.measures.items()}
        measure = controls.switch(f.MEASURE, "Measure", names, value=subject.measure.key)
    game = controls.select(BET, "Game", controls.games(), width=12)
    controls.row("what-if-game", game, measure, *controls.terms(subject.game))
    tools = {key: label for key, (label, _) in TOOLS.items()}
    about = stock.link_to_game(subject.scenario, subject.game)
    controls.row(
        "what-if-tool",
        controls.switch(f.TOOL, "Tool", tools, bare=True),
        controls.link("About this game", about["page"], about["changes"]),
        controls.link("Par sheet", "par-sheet"),
        controls.link("A night of it", "bankroll", {"play": subject.game}),
    )


def tool(subject: Subject) -> None:
    with st.container(key="what-if-tools"):
        with st.container(key="what-if-tool", gap="xsmall"), messages.explained():
            TOOLS[subject.scenario[f.TOOL]][1](subject)
        if subject.dice.independent:
            components.show(answer.WHICH_FACE)


def _offer_separate_dice(subject: Subject) -> bool:
    """Whether the dice in force are a whole throw, in which case there is a way on."""
    if not subject.dice.independent:
        components.show_fixed("whole-throw", "note", stock.note(NEEDS_FACES))
        label = "Use separate dice with the same chances" if subject.dice.faces else "Use fair dice"
        controls.row(
            "what-if-separate",
            controls.button(label, SEPARATE, primary=True),
            controls.button("Sweep the rolls per seven", {f.TOOL.name: "sweep", f.PATH.name: "sevens"}),
        )
    return not subject.dice.independent


def _sweep(subject: Subject) -> None:
    route = sweep.route_of(subject)
    others = [
        entry
        for entry in subject.scenario.schema.games.values()
        if entry.name in subject.scenario[f.ALSO] or (entry.name != subject.game and sweep.comparable(subject, entry))
    ]
    controls.row(
        "sweep",
        controls.select(f.PATH, "Along", sweep.path_choices(subject), value=route.kind),
        controls.select(f.FACE, "Face", subject.face_choices(), value=str(route.face)) if route.face else None,
        controls.several(f.ALSO, "Also plot", controls.games(others), 4) if others else None,
    )
    components.show(sweep.SWEEP)


def _map(subject: Subject) -> None:
    if _offer_separate_dice(subject):
        return
    faces, (x, y) = subject.face_choices(), face_map.axes_of(subject)
    controls.row(
        "map",
        controls.select(f.X, "Across", faces, value=str(x)),
        controls.select(f.Y, "Up", faces, value=str(y)),
        controls.select(f.UP_TO, "Axes", ZOOMS),
    )
    components.show(face_map.MAP)
    st.caption("Click the map, or use the arrow keys and Enter, to load the dice. The other faces rescale.")


def _best(subject: Subject) -> None:
    if _offer_separate_dice(subject):
        return
    aims = best.aims(subject)
    controls.row(
        "best",
        controls.select(f.AIM, "Aim", aims),
        controls.select(f.LOAD, "By loading", subject.load_choices(), value=subject.load),
        controls.text(f.FLOOR, "Floor for a face", help="Such as 0.1 or 10%"),
        controls.text(f.CEILING, "Ceiling for a face", help="Such as 0.25 or 25%"),
    )
    search = best.Search.of(subject)
    with components.on_release("best", answer=False, gap="xsmall"):
        if not (found := job("best", search, "Searching", lambda _: best.found(search))):
            return
        if not found.attained:
            components.show_fixed("no-best", "note", stock.note(NO_BEST, "warning"))
        components.show_fixed("best", "stats", best.verdict(subject, found))
        title = f"{subject.title}: the loading with the {aims[search.goal].lower()} {subject.measure.name.lower()}"
        bars = face_bars.loading_bars(subject, title + " found" * (not found.proven), found.dice, found.exact)
        components.show_fixed("best-loading", face_bars.PAINTER, bars, face_bars.rows)
    controls.row("load-best", controls.button("Load these dice", best.LOAD_BEST, primary=True))
    st.caption("Locked faces keep their chances. Only loadings under which the game surely ends are considered.")


def _notice(subject: Subject) -> None:
    controls.row(
        "notice",
        controls.text(f.POWER, "Power", help="The chance that the test catches the loading."),
        controls.text(f.ALPHA, "Significance level", help="The chance that the test accuses fair dice."),
        controls.select(f.LOAD, "The cheat may load", subject.load_choices(), value=subject.load),
    )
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
            bars = face_bars.loading_bars(subject, f"{subject.title}: the quietest loading found", cheats[0].dice)
            components.show_fixed("quietest-loading", face_bars.PAINTER, bars, face_bars.rows)
            controls.row("load-quietest", controls.button("Load these dice", notice.LOAD_QUIETEST, primary=True))
        if exposure := notice.exposure(subject, cheats):
            components.show_fixed("edge-against-detection", "lines", exposure, stock.rows_of_lines)


TOOLS = {
    "sweep": ("Sweep", _sweep),
    "map": ("Map", _map),
    "best": ("Best loading", _best),
    "notice": ("Would anyone notice?", _notice),
}
