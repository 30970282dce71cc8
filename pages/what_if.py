"""What if: the space around the current dice."""

from ui.panels import best, face_map, notice, sweep
from ui.scenario import fields as f
from ui.scenario.scenario import title
from ui.views.what_if import measure_of
from ui.widgets import controls, session, terms
from ui.widgets.components import live
from ui.widgets.frame import frame

TOOLS = {
    "sweep": ("Sweep", sweep.panel),
    "map": ("Map", face_map.panel),
    "best": ("Best loading", best.panel),
    "notice": ("Would anyone notice?", notice.panel),
}

scenario = session.scenario()
game = scenario[f.BET]
_, body = frame("What if the dice were loaded another way?", "what-if", [game])

with body:
    with controls.row():
        controls.select(f.BET, "Bet", {name: title(name) for name in f.BET.choices})
        controls.switch(f.MEASURE, "Measure", {key: measure_of(key, game).name for key in f.MEASURE.choices})
        edited = terms.inputs(game)
    controls.problems_of(edited)
    live("which-face")
    face_map.effects_download(scenario)

    controls.switch(f.TOOL, "Tool", {key: label for key, (label, _) in TOOLS.items()}, label_visibility="collapsed")
    TOOLS[scenario[f.TOOL]][1](scenario)
