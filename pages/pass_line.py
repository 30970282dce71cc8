"""The pass line, and the counter-loading puzzle."""

from ui.rooms import pass_line
from ui.rooms.common.checks import exact_fractions, simulation
from ui.rooms.common.frame import frame
from ui.widgets import session

scenario = session.scenario()
with frame("He rigged one die. How do you load the other?", pass_line.HEADLINE):
    exact_fractions(scenario.rule("pass"), scenario.dice("pass"), win="The shooter", lose="You")
    simulation(scenario.rule("pass"), scenario.dice("pass"), "win")
