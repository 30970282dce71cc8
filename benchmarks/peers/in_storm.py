"""Four games as state machines written by hand in the PRISM language, and solved by Storm."""

import tempfile
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import stormpy
import stormpy.pars

TARGETS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


class Model(NamedTuple):
    text: str
    """Its chances are the constants p0, p1 and so on."""
    question: str
    direct: bool = False
    """Whether sparse LU is quicker on it than Storm's default method."""


MAKE_EM_ALL = Model(
    "dtmc module m lost: bool init false; "
    + "".join(f"t{total}: bool init false; " for total in TARGETS)
    + "[] !lost & !won -> p5:(lost'=true)"
    + "".join(f" + p{total - 2}:(t{total}'=true)" for total in TARGETS)
    + "; endmodule formula won = "
    + " & ".join(f"t{total}" for total in TARGETS)
    + ";",
    "P=? [!lost U won]",
)
PIG = Model(
    "mdp module m total: [0..105] init 0; over: bool init false; "
    "[roll] !over & total < 100 -> p0:(total'=0)&(over'=true)"
    + "".join(f" + p{face - 1}:(total'=total+{face})" for face in range(2, 7))
    + "; [hold] !over -> (total'=0)&(over'=true); endmodule rewards [hold] true: total; endrewards",
    "Rmax=? [F over]",
)
WALK = Model(
    "dtmc module m x: [0..5000] init 2000; [] x > 0 & x < 5000 -> p0:(x'=x-1) + p1:(x'=x+1); endmodule",
    "P=? [F x=5000]",
    direct=True,
)
GRID = Model(
    "dtmc module m x: [0..101] init 50; y: [0..101] init 50; [] x > 0 & x < 101 & y > 0 & y < 101 -> "
    "p0:(x'=x+1) + p1:(x'=x-1) + p2:(y'=y+1) + p3:(y'=y-1); endmodule",
    "P=? [F x=101]",
    direct=True,
)


def _parsed(model: Model, constants: Sequence[str]) -> tuple[Any, Any]:
    kind, rest = model.text.split(" ", 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.prism"
        path.write_text(f"{kind} {''.join(f'const double {it}; ' for it in constants)}{rest}")
        program = stormpy.parse_prism_program(str(path))
    return program, stormpy.parse_properties(model.question, program)


def _checker(model: Model, question: Any) -> Callable[[Any], float]:
    environment = stormpy.Environment()
    if model.direct:
        environment.solver().set_linear_equation_solver_type(stormpy.environments.EquationSolverType.EIGEN)

    def check(built: Any) -> float:
        result = stormpy.model_checking(built, question, only_initial_states=True, environment=environment)
        return float(result.get_value(built.initial_states[0]))

    return check


def first_answer(model: Model, chances: Sequence[Fraction]) -> float:
    """From the text, in floats, which is Storm's quickest way to one answer."""
    program, questions = _parsed(model, [f"p{at} = {chance}" for at, chance in enumerate(chances)])
    return _checker(model, questions[0])(stormpy.build_model[float](program, questions))


def prepared(model: Model, count: int) -> Callable[[Sequence[Fraction]], float]:
    """Built once with so many chances as parameters, which is its quickest way to many."""
    program, questions = _parsed(model, [f"p{at}" for at in range(count)])
    built = stormpy.build_model[stormpy.RationalFunction](program, questions)
    parameters = sorted(built.collect_probability_parameters(), key=lambda it: int(it.name[1:]))
    loader, check = stormpy.pars.ModelInstantiator[built.model_type, float](built), _checker(model, questions[0])

    def answer(chances: Sequence[Fraction]) -> float:
        values = (stormpy.RationalFunctionCoefficient(str(chance)) for chance in chances)
        return check(loader.instantiate(dict(zip(parameters, values, strict=True))))

    return answer
