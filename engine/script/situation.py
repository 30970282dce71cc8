"""A state in the script's own words."""

from typing import Any

from .machine import Machine, State
from .program import Const, Load
from .values import shown


def variables(machine: Machine, state: State) -> dict[str, Any]:
    """What the state remembers, by variable. A value in the middle of an expression goes by that expression."""
    slots, described = machine.thawed(state), machine.program.slots
    live = machine.stops[state[0]].live[1:]
    found: dict[str, Any] = {}
    for slot in sorted(live, key=lambda slot: not described[slot].variable):
        name, _, counts = described[slot]
        value = slots[slot]
        if isinstance(counts, Const | Load):
            items = counts.value if isinstance(counts, Const) else slots[counts.slot]
            plain = type(items) is range or (isinstance(counts, Const) and len(set(items)) == len(items))
            name, value = (name, items[value - 1]) if plain and name != "_" else (f"turn of “for {name}”", value)
        while name in found and shown(found[name]) != shown(value):  # two scopes use the name
            name += "′"
        if name:
            found[name] = value
    return found


def options(machine: Machine, state: State) -> list[str]:
    offered = machine.offered(state[0], machine.thawed(state))
    return [option if isinstance(option, str) else shown(option) for option in offered]
