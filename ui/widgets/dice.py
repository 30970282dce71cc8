"""The dice controls at the side of every page."""

from collections.abc import Mapping
from fractions import Fraction

import streamlit as st

from engine import Dice, Die

from ..scenario import fields as f
from ..scenario.presets import DUEL_PRESETS, FLATS, STRONGEST, WEAKEST, Preset, craps_presets, flats_strength
from ..scenario.scenario import die_fields, loading
from ..scenario.text import for_entry, joined
from ..views.markup import tag
from . import components, controls, session, whole_throw


def _die(field: f.Field[Die], resizable: bool) -> None:
    die, name = session.scenario()[field], f"{field.name.capitalize()} die"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.html(str(tag("span.lab", tag(f"b.die.{field.name}", name))), width="content")
        controls.bound(
            st.text_input,
            field.name,
            for_entry(die),
            lambda typed: {field.name: typed},
            f"{name}: exact chances or weights",
            label_visibility="collapsed",
            placeholder="1/6, 0.2, 20% or weights",
        )
        if resizable:
            controls.bound(
                st.selectbox,
                f"sides-{field.name}",
                len(die.weights),
                lambda sides: {field.name: joined([1] * sides), f.LOCKS[field].name: ""},
                f"{name}: sides",
                range(2, f.MAX_SIDES + 1),
                format_func="d{}".format,
                label_visibility="collapsed",
                width=84,
            )
    controls.problem(field.name)
    components.sliders(field)


def _presets(game: str, presets: Mapping[str, Preset]) -> str | None:
    in_force = next((name for name, preset in presets.items() if preset.in_force(session.scenario())), None)
    with components.settled(f"preset-{game}", gap="xsmall"):
        controls.bound(
            st.selectbox,
            f"preset-{game}",
            in_force,
            lambda name: presets[name].changes if name else {},
            "Preset",
            list(presets),
            placeholder="Your own dice: choose a preset",
            label_visibility="collapsed",
        )
        if in_force:
            st.caption(presets[in_force].about)
    return in_force


def _buttons(game: str) -> None:
    scenario, (first, second) = session.scenario(), die_fields(game)
    with st.container(horizontal=True, gap="xsmall"):
        controls.button("Reset", loading(scenario.fair(game), game, unlock=True), key=f"reset-{game}")
        if scenario.dice(game).independent:
            same = {second.name: scenario.text(first), f.LOCKS[second].name: ""}
            controls.button("Same loading on both", same, key=f"same-{game}", help=f"Copy the {first.name} die")
        with st.popover("Link", key=f"link-{game}"):
            st.caption("This link holds the dice, the changed terms and every choice on the pages.")
            st.code(session.link(), language=None, wrap_lines=True)


def _strength(preset: str, strength: Fraction) -> None:
    controls.bound(
        st.number_input,
        "strength",
        float(strength),
        lambda typed: craps_presets(Fraction(f"{typed:.2f}"))[preset].changes,
        "Strength",
        float(WEAKEST),
        float(STRONGEST),
        step=0.1,
    )


def craps() -> None:
    scenario = session.scenario()
    if rolls := scenario[f.ESTIMATE]:
        st.info(f"An estimate from {rolls:,} rolls, not the dice themselves.")
    if scenario.craps.independent:
        for field in die_fields("pass"):
            _die(field, resizable=False)
    else:
        whole_throw.in_force()
    components.live("totals")
    _buttons("pass")
    strength = flats_strength(scenario)
    if (preset := _presets("pass", craps_presets(strength))) in FLATS:
        _strength(preset, strength)
    whole_throw.offer()


def duel() -> None:
    for field in die_fields(f.DUEL):
        _die(field, resizable=True)
    _buttons(f.DUEL)
    _presets(f.DUEL, DUEL_PRESETS)


def apply_button(label: str, dice: Dice, game: str, key: str) -> None:
    controls.button(label, loading(dice, game), key=key, type="primary")
