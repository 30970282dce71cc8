"""Every bet at once: the layout as a heat map, and the ranking."""

import math
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from engine.games.catalogue import CATALOGUE
from engine.solver.batch import Worth
from engine.solver.odds import HARDLY_EVER

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario
from .every_bet import Line, all_lines
from .markup import choose, note, tag, tone

ROWS = (
    "Lay",
    "Place to lose",
    "Buy",
    "Place",
    "Field",
    "Line",
    "Hardways",
    "One roll",
    "Bonus",
    "Side bets",
    "Repeater",
    "Hop",
)
"""The groups from the dealer's edge of the felt inwards; a new group goes last."""


def _written(value: float) -> str:
    return formats.edge(value, 2 if abs(value) < 0.09995 else 1)


def _edge(line: Line) -> str:
    if line.now is None:
        return line.missing
    return "endless" if line.now.settles < HARDLY_EVER else _written(line.now.value)


def _spot(line: Line, selected: str) -> Markup:
    entry, value = line.entry, _value(line.now)
    heat, edge = min(1, math.sqrt(abs(value) / 0.4)), _edge(line)
    return choose(
        f"button.spot.{tone(value)}",
        f.BET.name,
        entry.name,
        tag("span", entry.title.removeprefix(f"{entry.group} ")),
        tag("b" if edge.endswith("%") else "b.words", edge),
        style=f"--heat:{round(heat * 12) / 12:.2f}",
        aria_pressed=str(entry.name == selected).lower(),
    )


def selected(scenario: Scenario) -> str:
    return scenario[f.BET] if scenario[f.BET] in CATALOGUE else f.BET.default


def felt(scenario: Scenario) -> Markup:
    groups: dict[str, list[Markup]] = {name: [] for name in ROWS}
    chosen = selected(scenario)
    for line in all_lines(scenario):
        groups.setdefault(line.entry.group, []).append(_spot(line, chosen))
    areas = (
        tag("div.area", tag("span.name", name), tag("div.spots", *spots), role="group", aria_label=name, data_area=name)
        for name, spots in groups.items()
    )
    return tag("div.felt", *areas)


def _value(worth: Worth | None) -> float:
    return worth.value if worth else 0


ORDERS: dict[str, tuple[str, Callable[[Line], Any]]] = {
    "best": ("Best first", lambda line: -round(_value(line.now), 12)),
    "worst": ("Worst first", lambda line: round(_value(line.now), 12)),
    "change": ("Most improved", lambda line: round(_value(line.fair) - _value(line.now), 12)),
    "fair": ("Best on fair dice", lambda line: -round(_value(line.fair), 12)),
    "name": ("By name", lambda line: [word.zfill(2) for word in line.entry.title.split()]),
}


def ranking(scenario: Scenario) -> Markup:
    show, key = scenario[f.SHOW], ORDERS[scenario[f.SORT]][1]
    lines = [
        line
        for line in all_lines(scenario)
        if show in ("all", line.entry.group.lower()) or (show == "player" and _value(line.now) > 0)
    ]
    rows = (
        choose(
            f"button.{tone(_value(line.now))}",
            f.BET.name,
            line.entry.name,
            tag("span", line.entry.title),
            tag("i", _written(line.fair.value) if line.fair else ""),
            tag("b", _edge(line)),
            tabindex=-1,
        )
        for line in sorted(lines, key=lambda line: (line.now is None, key(line)))
    )
    head = tag("header", *(tag("span", name) for name in ("Bet", "Fair dice", "These dice")))
    nothing = None if lines else note("No bet favours the player with these dice.")
    label = "Bets by the player's edge"
    return tag("div.ranking", head, *rows, nothing, tabindex=0, role="region", aria_label=label, data_long_list="")
