"""What the buttons beside the dice do."""

from engine import Dice, Die
from engine.inputs import as_fraction, as_int, between, one_of

from ...room import Action
from ...scenario import PIN, Changes, Scenario, text
from .craps import CRAPS, PAIRS
from .presets import FLATS, STRONGEST, WEAKEST, flats


def _reset(scenario: Scenario, game: str) -> Changes:
    each = (die.declared or die.usual(scenario) for die in scenario.dice_set(game).each)
    return scenario.loading(game, Dice(*each), unlock=True)


def _same_loading(scenario: Scenario, game: str) -> Changes:
    first, *others = scenario.dice_set(game).each
    changes: dict[str, str] = {}
    weights = first.die(scenario).weights
    for other in others:
        changes |= other.loading(scenario, Die(weights, None if other.sides else other.die(scenario).faces))
    return changes


def _preset(scenario: Scenario, game: str, name: str) -> Changes:
    presets = scenario.dice_set(game).presets(scenario)
    preset = presets[one_of(name, "The preset", presets)]
    return preset.changes or scenario.loading(game, preset.dice, unlock=True)


def _strength(scenario: Scenario, name: str, typed: str) -> Changes:
    strength = between(typed, "The strength", WEAKEST, STRONGEST)
    return CRAPS.loading(scenario, flats(one_of(name, "The flats", FLATS), strength).dice)


def _resize(scenario: Scenario, game: str, die: str, sides: str) -> Changes:
    each = {it.weights.name: it for it in scenario.dice_set(game).each}
    return each[one_of(die, "The die", each)].loading(
        scenario, Die.fair(as_int(sides, "The size", 2, 100)), unlock=True
    )


def _table_of_pairs(scenario: Scenario) -> Changes:
    dice = CRAPS.dice(scenario)
    return {PAIRS.name: text.joined(dice.weights if dice.faces == Dice.fair().faces else [1] * 36)}


def _pair(scenario: Scenario, cell: str, typed: str) -> Changes:
    weights = text.items(scenario.text(PAIRS) or _table_of_pairs(scenario)[PAIRS.name])
    weights[as_int(cell, "The cell", 0, 35)] = text.decimal(as_fraction(typed.strip() or 0, "A pair's weight"))
    return {PAIRS.name: text.joined(weights)}


def _pin(scenario: Scenario) -> Changes:
    return {PIN.name: scenario.dice_text}


def _swap(scenario: Scenario) -> Changes:
    if not scenario[PIN]:
        return {}
    return scenario.dice_changes(scenario[PIN]) | {PIN.name: scenario.dice_text}


RESET = Action("reset", _reset)
SAME_LOADING = Action("same-loading", _same_loading)
PRESET = Action("preset", _preset)
STRENGTH = Action("strength", _strength)
RESIZE = Action("resize", _resize)
TABLE_OF_PAIRS = Action("table-of-pairs", _table_of_pairs)
PAIR = Action("pair", _pair)
PIN_DICE = Action("pin", _pin)
SWAP = Action("swap", _swap)
ACTIONS = (RESET, SAME_LOADING, PRESET, STRENGTH, RESIZE, TABLE_OF_PAIRS, PAIR, PIN_DICE, SWAP)
