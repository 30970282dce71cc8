"""A script's distributions of gain and of length, and its chain."""

from functools import lru_cache

import numpy as np

from engine.script import gains, graph, histogram, lengths
from engine.solver import build_chain

from ... import formats
from ...figures import Figure, Numbers, Table, stock
from .shown import Shown, money, of_script

_CHANCE = stock.axis("Chance", 0, unit="%")
_ghost_gains = lru_cache(maxsize=4)(gains)
_ghost_lengths = lru_cache(maxsize=16)(lengths)


def _gains(script: Shown) -> Numbers:
    found = gains(script.game, script.dice)
    if not found.chances:
        why = "lasts too long for its gain to be followed" if found.missing > 0.5 else "never ends, so has no last gain"
        return {"absent": f"Under these dice the game {why}."}
    starts, width, (now, ghost) = histogram(found.chances, _ghost_gains(script.game, script.ghost).chances)
    title = f"Ahead in {formats.chance(found.ahead)} of games, behind in {formats.chance(found.behind)}"
    if found.missing > 1e-4:
        title += f"; another {formats.percent(found.missing, 3)} last too long to follow"
    x = f"Net gain, in steps of {formats.short(float(width))}" if width else "Net gain"
    names = ("these dice", script.scenario.ghost_name)
    return stock.bars(title, map(money, starts), 100 * now, x, _CHANCE, 100 * ghost, names)


def _lengths(script: Shown) -> Numbers:
    found = lengths(script.game, script.dice)
    if not found.chances.any():
        return {"absent": "Under these dice the game never ends, or lasts too long to be followed."}
    count, ghost = len(found.chances), _ghost_lengths(script.game, script.ghost, found.width).chances
    ghost = np.append(ghost, np.zeros(count))[: max(count, len(ghost))]
    now = np.append(found.chances, np.zeros(len(ghost) - count))
    first = int(now[0] == ghost[0] == 0)
    title = "Most games go on"
    if (half := found.median) is not None:
        span = f"within {formats.rolls(half)}" if found.width == 1 else f"in under {formats.rolls(half + 1)}"
        title = f"Half of all games end {span}"
    if found.longer > 0.002:
        title += f"; {formats.percent(found.longer, 3)} last {formats.rolls(count * found.width)} or more"
    unit = 1000 ** (len(str(found.width)) // 3)
    labels = [formats.short(bar * found.width / unit) for bar in range(first, len(now))]
    x = f"Rolls{f' (× {unit:,})' * (unit > 1)}{f', in steps of {found.width:,}' * (found.width > 1)}"
    return stock.bars(
        title, labels, 100 * now[first:], x, _CHANCE, 100 * ghost[first:], ("these dice", script.scenario.ghost_name)
    )


def _chain(script: Shown) -> Numbers:
    if not (found := graph(script.game, script.dice)):
        states = len(build_chain(script.game, script.dice).states)
        return {"absent": f"Its chain has {states:,} states, and only a small one is drawn."}
    pays = script.game.pays
    nodes = [
        {
            "label": it.label,
            "depth": it.depth,
            "result": it.result,
            "cash": money(it.cash) if it.result and not pays else "",
        }
        for it in found.nodes
    ]
    arrows = [{**arrow._asdict(), "text": formats.percent(arrow.chance, 3)} for arrow in found.arrows]
    states = sum(not node.result for node in found.nodes)
    title = (
        f"Each roll is one arrow, from one of {states} states"
        if states > 1
        else "Each roll is one arrow, from one state"
    )
    return {"title": title + ", with every choice made" * script.game.chooses, "nodes": nodes, "arrows": arrows}


def _chain_table(numbers: Numbers) -> Table:
    names = [f"{node['label']} {node['cash']}".strip() for node in numbers["nodes"]]
    return ("From", "To", "Chance"), [
        (names[it["source"]], names[it["target"]], it["chance"]) for it in numbers["arrows"]
    ]


GAINS = stock.bars_figure("script-gains", of_script(_gains))
LENGTHS = stock.bars_figure("script-lengths", of_script(_lengths))
CHAIN = Figure("script-chain", of_script(_chain), "your_game/chain.js", _chain_table)
FIGURES = (GAINS, LENGTHS, CHAIN)
