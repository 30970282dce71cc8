"""What if: the best loading."""

import streamlit as st
from markupsafe import Markup

from engine import Dice, optimise, solve

from .. import formats
from ..scenario import fields as f
from ..scenario.scenario import Scenario, die_fields
from ..views.markup import stat, stats, table, tag
from ..views.what_if import measure_of
from ..widgets import components, controls, messages
from ..widgets.dice import apply_button
from ..widgets.jobs import job


def load_choices(game: str) -> dict[str, str]:
    first, second = (f"The {field.name} die" for field in die_fields(game))
    return {"first": first, "second": second, "both": "Both dice", "same": "One loading on both"}


def loading_table(dice: Dice, game: str, exact: bool = False) -> Markup:
    both = (dice.first, dice.second)
    sides = max(len(die.weights) for die in both)
    rows = [
        (
            tag(f"span.die.{field.name}", f"{field.name.capitalize()} die"),
            *(str(p) if exact and p.denominator < 10**4 else formats.percent(float(p)) for p in die.probabilities),
        )
        for field, die in zip(die_fields(game), both, strict=True)
    ]
    return table(["Face", *map(str, range(1, sides + 1))], rows)


def panel(scenario: Scenario) -> None:
    with controls.row():
        controls.select(f.AIM, "Aim", {"max": "Greatest", "min": "Least"}, width=130)
        controls.select(f.LOAD, "By loading", load_choices(scenario[f.BET]))
        controls.text(f.FLOOR, "Floor for a face")
        controls.text(f.CEILING, "Ceiling for a face")
    controls.problems_of([f.FLOOR, f.CEILING])
    with components.settled("best"), messages.explained():
        _draw(scenario)


def _draw(scenario: Scenario) -> None:
    game, key = scenario[f.BET], scenario[f.MEASURE]
    rule, dice, measure = scenario.rule(game), scenario.dice(game), measure_of(key, game)
    asked = (rule, dice, scenario[f.LOAD], scenario[f.AIM], key, scenario[f.FLOOR], scenario[f.CEILING])
    locked = scenario.locked(game)
    best = job(
        "best", (asked, locked), "Searching", lambda progress: optimise(*asked, locked=locked, progress=progress)
    )
    if not best:
        return
    label, why = "Best found", "seeded search from many starts; no proof"
    if best.proven:
        label, why = "Proven best", "by certificate" + ("" if best.exact else ", to within 10⁻⁹")
    if not best.attained:
        label, why = "On the way to the limit", "not a best loading"
        st.warning(
            "There is no best loading here. The answer keeps improving as some faces vanish, and at the limit the game "
            "stops ending. Below is a point on the way; set a floor above 0 to get a real optimum."
        )
    figures = stats(
        stat(label, measure.write(getattr(best.odds, key)), why),
        stat("These dice", measure.write(getattr(solve(rule, dice), key)), measure.name.lower()),
        stat("A game would last", formats.rolls(best.odds.mean_rolls), "on average"),
    )
    components.still(tag("div.rows", figures, loading_table(best.dice, game, best.exact)))
    apply_button("Load these dice", best.dice, game, "apply-best")
    st.caption("Locked faces keep their chances. Only loadings under which the game surely ends are considered.")
