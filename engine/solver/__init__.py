"""Everything that takes any rule: building it once, then solving, timing and simulating it."""

from .batch import BatchSolver, Worth
from .chain import Chain, build_chain
from .odds import HARDLY_EVER, NUMBERS, Odds, mapped
from .plan import Indices
from .simulation import band, converge, simulate, win_band
from .solve import in_floats, solve, solve_cells, solve_fast, solve_many
from .timeline import LAST_DIGIT, VANISHED, Timeline, timeline, win_within
from .variance import variance
from .visits import Numbers, from_start
from .walk import MAX_STATES, too_many_states

__all__ = [
    "HARDLY_EVER",
    "LAST_DIGIT",
    "MAX_STATES",
    "NUMBERS",
    "VANISHED",
    "BatchSolver",
    "Chain",
    "Indices",
    "Numbers",
    "Odds",
    "Timeline",
    "Worth",
    "band",
    "build_chain",
    "converge",
    "from_start",
    "in_floats",
    "mapped",
    "simulate",
    "solve",
    "solve_cells",
    "solve_fast",
    "solve_many",
    "timeline",
    "too_many_states",
    "variance",
    "win_band",
    "win_within",
]
