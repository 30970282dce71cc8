"""The settings of the what-if tools."""

from fractions import Fraction

from engine.explore import LOADS, MEASURES, Face
from engine.inputs import as_int, one_of

from ...scenario import Field, field


def _face(name: str, default: str) -> Field[Face]:
    def read(value: str) -> Face:
        die, _, number = value.partition("-")
        return Face(one_of(die, "The die", ("first", "second", "both")), as_int(number, "The face", 1, 20))

    return Field(name, default, read, lambda face: f"{face.die}-{face.number}")


MEASURE = field.choice("measure", MEASURES)
TOOL = field.choice("tool", ("sweep", "map", "best", "notice"))
ALSO = field.names("also", "", 0, 4, names_games=True)
PATH = field.choice("path", ("face", "opposite", "sevens", "from-fair"))
FACE, X, Y = _face("face", "both-1"), _face("x", "first-1"), _face("y", "second-1")
UP_TO = field.share("up_to", "1", "The end of the axes", Fraction(1, 100))
LOAD = field.choice("load", LOADS, "second")
AIM = field.choice("aim", ("max", "min"))
FLOOR, CEILING = field.share("floor", "0", "The floor"), field.share("ceiling", "1", "The ceiling")
POWER = field.share("power", "0.8", "The power", Fraction(1, 2), Fraction(999, 1000))
ALPHA = field.share("alpha", "0.05", "The significance level", Fraction(1, 1000), Fraction(1, 4))
FIELDS = (MEASURE, TOOL, ALSO, PATH, FACE, X, Y, UP_TO, LOAD, AIM, FLOOR, CEILING, POWER, ALPHA)
