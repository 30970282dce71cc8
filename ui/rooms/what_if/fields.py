"""The settings of the what-if tools."""

from fractions import Fraction

from engine.explore import MEASURES, read_face, read_load

from ...scenario import Field, field

MEASURE = field.choice("measure", MEASURES)
TOOL = field.choice("tool", ("sweep", "map", "best", "notice"))
ALSO = field.names("also", "", 0, 4, names_games=True)
PATH = field.choice("path", ("face", "opposite", "sevens", "from-fair"))
FACE = Field("face", "both-1", read_face, str)
X, Y = Field("x", "first-1", read_face, str), Field("y", "second-1", read_face, str)
UP_TO = field.share("up_to", "1", "The end of the axes", Fraction(1, 100))
LOAD = Field("load", "second", read_load)
AIM = field.choice("aim", ("max", "min"))
FLOOR, CEILING = field.share("floor", "0", "The floor"), field.share("ceiling", "1", "The ceiling")
POWER = field.share("power", "0.8", "The power", Fraction(1, 2), Fraction(999, 1000))
ALPHA = field.share("alpha", "0.05", "The significance level", Fraction(1, 1000), Fraction(1, 4))
FIELDS = (MEASURE, TOOL, ALSO, PATH, FACE, X, Y, UP_TO, LOAD, AIM, FLOOR, CEILING, POWER, ALPHA)
