"""Everything that takes any rule: building its chain once, then solving, timing and simulating it."""

from .batch import BatchSolver, Worth
from .building import build_chain, forget_chains
from .chain import Chain
from .many import solve_cells, solve_loadings, solve_many
from .moves import Moves, moves
from .odds import HARDLY_EVER, NUMBERS, Odds, mapped
from .simulation import Sampler, band, converge, simulate, win_band
from .solve import solve, solve_fast
from .states import Decision, Values, Visits, best_strategy, expected_visits, state_values
from .sums import Indices, Numbers
from .timeline import VANISHED, Timeline, roll_forward, timeline, win_within
from .walk import MAX_MOVES, MAX_STATES, too_many_states

__all__ = [
    "HARDLY_EVER",
    "MAX_MOVES",
    "MAX_STATES",
    "NUMBERS",
    "VANISHED",
    "BatchSolver",
    "Chain",
    "Decision",
    "Indices",
    "Moves",
    "Numbers",
    "Odds",
    "Sampler",
    "Timeline",
    "Values",
    "Visits",
    "Worth",
    "band",
    "best_strategy",
    "build_chain",
    "converge",
    "expected_visits",
    "forget_chains",
    "mapped",
    "moves",
    "roll_forward",
    "simulate",
    "solve",
    "solve_cells",
    "solve_fast",
    "solve_loadings",
    "solve_many",
    "state_values",
    "timeline",
    "too_many_states",
    "win_band",
    "win_within",
]
