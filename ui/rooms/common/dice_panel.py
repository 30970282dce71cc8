"""The dice controls at the side of every page."""

import streamlit as st

from ...scenario import PIN, DiceSet, DieField, Scenario, text
from ...widgets import components, controls
from . import TOTALS_FIGURE, actions
from .craps import CRAPS, ESTIMATE, FIRST, PAIRS, SEVENS, TO_THE_SLIDERS, TOTALS
from .presets import FLATS, flats_strength


def _die(scenario: Scenario, game: str, die: DieField) -> None:
    name, now = die.weights.name, die.die(scenario)
    ghost = die.die(scenario.pinned) if scenario.pinned else die.usual(scenario)
    size = die.sides and controls.select(
        actions.RESIZE,
        f"{die.label}: sides",
        {str(sides): f"d{sides}" for sides in die.sides},
        value=str(len(now.weights)),
        arguments=[game, name],
        bare=True,
    )
    components.widget(
        "die",
        f"die-{name}",
        field=name,
        fallback=text.joined(die.declared.weights) if die.declared else die.weights.default,
        lockField=die.locks.name,
        label=die.label,
        colour=die.colour,
        faces=now.faces,
        ghost=ghost.chances if len(ghost.faces) == len(now.faces) else None,
        size=size or None,
    )


def _whole_throw(scenario: Scenario) -> None:
    if scenario[SEVENS]:
        st.markdown("**In force: rolls per seven**")
        st.caption("Each die is fair. The six ways to a 7 are scaled together, and the other 30 pairs in proportion.")
        dial = controls.dial(SEVENS, "Rolls per seven", 2, 12, 0.01, mark=6, width=0, bare=True)
        controls.row("sevens-dial", dial)
        controls.row("sevens", controls.text(SEVENS, "Exactly (fair dice: 6)", width=0), look="printed")
    elif scenario[PAIRS]:
        st.markdown("**In force: a table of pairs**")
        st.caption("The weight of each pair, with the first die by row.")
        cells = (
            controls.text(
                actions.PAIR, f"Pair {at // 6 + 1}-{at % 6 + 1}", value=weight, arguments=[str(at)], bare=True
            )
            for at, weight in enumerate(text.items(scenario.text(PAIRS)))
        )
        controls.row("pairs", *cells, look="pairs")
    else:
        st.markdown("**In force: totals only**")
        st.caption("The faces are unknown, so bets that need them have no answer.")
        controls.row("totals", controls.text(TOTALS, "Weights of 2 to 12", width=0), look="printed")
    controls.row("to-sliders", controls.button("Back to the sliders", TO_THE_SLIDERS, primary=True))


def _presets(scenario: Scenario, game: str, dice_set: DiceSet) -> None:
    presets = dice_set.presets(scenario)
    chosen = next((name for name, preset in presets.items() if preset.dice == scenario.dice(game)), "")
    choices = {name: name for name in presets}
    options = {"value": chosen, "arguments": [game], "placeholder": "Your own dice: choose a preset"}
    strength = text.decimal(flats_strength(FIRST.die(scenario)))
    controls.row(
        f"preset-{dice_set.name}",
        controls.select(actions.PRESET, "Preset", choices, bare=True, width=0, **options) if presets else None,
        controls.text(actions.STRENGTH, "Strength", value=strength, arguments=[chosen], width=4, inline=True)
        if chosen in FLATS
        else None,
        controls.words(presets[chosen].about, width=0, look="caption") if chosen else None,
    )


def _pin(scenario: Scenario) -> list[controls.Control]:
    if not scenario[PIN]:
        return [controls.button("Pin as A", actions.PIN_DICE, help="Keep these dice to compare with")]
    return [
        controls.button("Pin as A", actions.PIN_DICE, help="Keep these dice in place of A"),
        controls.button("Swap", actions.SWAP, help="Exchange these dice with A"),
        controls.button("Clear pin", {PIN.name: ""}),
    ]


def _set(scenario: Scenario, game: str, last: bool) -> None:
    dice_set, independent = scenario.dice_set(game), scenario.dice(game).independent
    if dice_set is CRAPS and (rolls := scenario[ESTIMATE]):
        st.info(f"An estimate from {rolls:,} rolls, not the dice themselves.")
    if independent:
        for die in dice_set.each:
            _die(scenario, game, die)
    else:
        _whole_throw(scenario)
    if dice_set is CRAPS:
        components.show(TOTALS_FIGURE)
    sizes = {0 if die.sides else len(die.die(scenario).faces) for die in dice_set.each}
    same = f"Same loading on {'both' if len(dice_set.each) == 2 else 'all'}"
    controls.row(
        f"dice-{dice_set.name}",
        controls.button("Reset", actions.RESET, game),
        controls.button(same, actions.SAME_LOADING, game, help="Copy the top die")
        if independent and len(dice_set.each) > 1 and len(sizes) == 1
        else None,
        *(_pin(scenario) if last else []),
    )
    _presets(scenario, game, dice_set)


def panel(scenario: Scenario, games: list[str]) -> None:
    """The dice of these games, each set once."""
    sets = {scenario.dice_set(game).name: game for game in reversed(games)}
    for game in reversed(sets.values()):
        _set(scenario, game, last=game == next(iter(sets.values())))
    if CRAPS.name in sets:
        with components.small_print("correlated"):
            controls.row(
                "correlated",
                controls.words("Correlated dice: each is fair, but the pair is not.", width=0, look="caption"),
                controls.button("Rolls per seven", {SEVENS.name: scenario.text(SEVENS) or "7"}),
                controls.button("Table of pairs", actions.TABLE_OF_PAIRS),
            )
