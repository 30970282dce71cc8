"""Games written as scripts: source → steps (statements) → closures (machine) → states (walk) → the solver."""

from .errors import ScriptError
from .gains import gains
from .game import Game
from .graph import Graph, graph
from .lengths import lengths
from .play import play
from .samples import SAMPLES, sample
from .source import MAX_LENGTH
from .strategy import Advice, advise

__all__ = [
    "MAX_LENGTH",
    "SAMPLES",
    "Advice",
    "Game",
    "Graph",
    "ScriptError",
    "advise",
    "gains",
    "graph",
    "lengths",
    "play",
    "sample",
]
