"""Every bet at once: the layout as a heat map, and the ranking."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from engine.games import CATALOGUE

from ... import formats
from ...figures import Figure, Numbers, Table
from ...scenario import Scenario
from ..common import BET
from .board import NO_FACES, Standing, Standings, bets, bets_and_systems, standings
from .fields import FIND, SHOW, SORT
from .search import Row, found

OFF_THE_TABLE = Standing(0, "open")
HOTTEST = 0.4  # the edge, either way, that gets the strongest colour

ORDERS: dict[str, tuple[str, Callable[[Row, float, float], Any]]] = {
    "best": ("Best first", lambda _, now, __: -round(now, 12)),
    "worst": ("Worst first", lambda _, now, __: round(now, 12)),
    "change": ("Most improved", lambda _, now, ghost: round(ghost - now, 12)),
    "fair": ("Best on fair dice", lambda _, __, ghost: -round(ghost, 12)),
    "name": ("By name", lambda row, *_: [word.zfill(2) for word in row.title.lower().split()]),
}
SPOTS = [(name, it.group, it.title.removeprefix(f"{it.group} "), it.title) for name, it in CATALOGUE.items()]


@lru_cache(maxsize=512)
def written(standing: Standing) -> str:
    """The house edge in at most seven characters, so that it fits the smallest spot."""
    value, size = standing.value, abs(standing.value)
    if standing.missing or not value:
        return standing.missing or "0%"
    if size < 0.00005:
        return "≈ 0%"
    if size < 9.995:
        return f"{-100 * value:.{2 if size < 0.09995 else 1 if size < 0.9995 else 0}f}%".replace("-", "−")
    for unit, letter in ((1, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")):
        if 100 * size / unit < (9999.5 if unit == 1 else 999.5):
            return f"{-100 * value / unit:.0f}{letter}%".replace("-", "−")
    return formats.edge(value)


def _edge(standing: Standing) -> float | None:
    return None if standing.missing else 0.0 - standing.value


def _gaining(each: Standings) -> int | str:
    return sum(it.value > 0 for it in each.values()) or "none"


def _felt(scenario: Scenario) -> Numbers:
    now, ghost = standings(scenario, bets)
    each = list(now.values())
    outlined = " (outlined)" * any(it.value > 0 for it in each)
    pinned = f"; with A, {_gaining(ghost)}" if scenario.pinned else ""
    return {
        "title": f"House edge: the player gains on {_gaining(now)} of {len(each)} bets{outlined}{pinned}",
        "spots": SPOTS,
        "texts": [written(it) for it in each],
        "edges": [_edge(it) for it in each],
        "heat": [round(100 * min(1, math.sqrt(abs(it.value) / HOTTEST))) for it in each],
        "ghost": [scenario.ghost_name, [written(it) for it in ghost.values()]],
        "chosen": scenario[BET],
    }


def _ranking(scenario: Scenario) -> Numbers:
    (now, ghost), search, order = (
        standings(scenario, bets_and_systems),
        scenario[FIND].strip(),
        ORDERS[scenario[SORT]][1],
    )
    show = "all" if search else scenario[SHOW]
    rows = [
        (row, now.get(row.game or "", OFF_THE_TABLE), ghost.get(row.game or "", OFF_THE_TABLE))
        for row in found(scenario.schema, search)
    ]
    rows = [it for it in rows if show in ("all", it[0].group) or (show == "player" and it[1].value > 0)]
    rows.sort(key=lambda it: (it[1] in (NO_FACES, OFF_THE_TABLE), order(it[0], it[1].value, it[2].value)))
    return {
        "title": f"House edge: {len(rows)} {'found' if search else 'listed'}",
        "columns": ("A" if scenario.pinned else "Fair", "Now"),
        "rows": [
            (row.key, row.title, written(before) * bool(row.game), written(it), _edge(before), _edge(it))
            for row, it, before in rows
        ],
        "links": {row.key: row.link for row, _, _ in rows if row.key != row.game},
        "chosen": scenario[BET],
        "asked": f"{scenario[SORT]} {show} {search}",
        "empty": "No bet or system has such a name." if search else "No bet favours the player.",
    }


def _felt_rows(numbers: Numbers) -> Table:
    return ("bet", "house_edge"), zip(CATALOGUE, numbers["edges"], strict=True)


def _ranking_rows(numbers: Numbers) -> Table:
    header = ("title", f"house_edge_{numbers['columns'][0].lower()}", "house_edge")
    return header, [(title, before, now) for _, title, _, _, before, now in numbers["rows"]]


FELT = Figure("felt", _felt, "table/felt.js", _felt_rows)
RANKING = Figure("ranking", _ranking, "table/ranking.js", _ranking_rows)
