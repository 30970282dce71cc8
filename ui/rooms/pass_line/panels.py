"""The puzzle's controls, its explanation, and the working."""

import math
from fractions import Fraction

import streamlit as st

from engine import Dice, solve
from engine.games import POINTS, Rig

from ... import formats
from ...scenario import Scenario
from ...widgets import components, controls
from ..common import SECOND
from . import puzzle, solution
from .pictures import GAME, PASS


def challenge(scenario: Scenario) -> None:
    rigs = {puzzle.FAIR: "Fair"} | {face: face for face in puzzle.RIGS}
    controls.row(
        "puzzle",
        controls.switch(puzzle.RIG, "His die shows", rigs, value=puzzle.rig_in_force(scenario), inline=True),
        controls.button("Give up", puzzle.GIVE_UP, help="Load the best second die against this first die"),
    )
    components.show(puzzle.PROGRESS)


def _weights(dice: Dice) -> str:
    return ", ".join(map(str, dice.second.weights))


def _reason(rig: Rig) -> None:
    if craps := rig.faces(-1):
        st.markdown(
            f"Beside his {rig.face}, your {formats.listing(craps, 'or')} makes "
            f"{formats.listing((rig.face + face for face in craps), 'or')}. That is craps, and he loses at once. "
            "Roll nothing else, and you win every game."
        )
        return
    n, root = len(rig.others), math.isqrt(len(rig.others))
    gifts = "".join(
        f"Your {face} makes 11, which wins for him at once: drop it. " for face in rig.faces(1) if face != rig.key
    )
    st.markdown(
        f"Beside his {rig.face} you cannot roll craps. {gifts}Your {rig.key} makes the 7, which wins for him on the "
        f"come-out but for you afterwards. Give it chance $p$, and equal shares to the {n} faces that set a point, "
        "since a likelier point is also easier to make. You win if a point is set and the 7 then comes first:"
    )
    st.latex(rf"(1-p)\cdot\frac{{p}}{{\frac{{1-p}}{{{n}}}+p}}=\frac{{{n}p(1-p)}}{{1+{n - 1}p}}")
    peak, most = rig.reply.second.probabilities[rig.key - 1], solve(PASS, rig.reply, exact=True).lose
    at, wins = (
        (f"={peak}", f"{most}")
        if root**2 == n
        else (rf"=1/(1+\sqrt{n})\approx{float(peak):.4f}", rf"{n}p^2\approx{float(most):.4f}")
    )
    st.markdown(f"The slope is zero where ${n - 1}p^2+2p-1=0$, which is at $p{at}$. That gives you ${wins}$.")
    nearly = "" if root**2 == n else rf", very nearly the ratio $1:\sqrt{n}$"
    st.markdown(f"In whole weights the best die is **{_weights(rig.reply)}**{nearly}.")


def answer(scenario: Scenario) -> None:
    """Nothing, until the puzzle is solved or given up."""
    if not puzzle.revealed(scenario):
        return
    dice = scenario.dice(GAME)
    if rig := Rig.of(dice):
        st.header(f"The best reply to a die that always shows {rig.face}", anchor=False)
        with components.side_by_side("reason"):
            components.show(solution.CURVE)
            with components.on_release("reason"):
                _reason(rig)
    else:
        best = puzzle.best_reply(dice.first, dice.second.faces)
        st.header("The best reply to this first die", anchor=False)
        with components.on_release("reason"):
            proof = "It is the best that was found."
            if best.proven:
                proof = "It is proven best, up to the rounding of the weights: see the working."
            padlocks = "With its padlocks open, a" if SECOND.locked(scenario) else "A"
            st.markdown(f"{padlocks} search gives the second die the weights **{_weights(best.dice)}**. {proof}")
    components.show(solution.SIX_RIGS)


def working(dice: Dice) -> None:
    def chance(*totals: int) -> str:
        return formats.tex(Fraction(sum(dice.totals.get(total, 0) for total in totals)))

    with st.expander("The working"), components.on_release("working"):
        st.markdown(
            "A point $k$ is set with chance $p_k$. Only $k$ and 7 matter after that, so it is made with chance "
            "$p_k/(p_k+p_7)$:"
        )
        st.latex(r"P=p_7+p_{11}+\sum_{k\in\{4,5,6,8,9,10\}}p_k\cdot\frac{p_k}{p_k+p_7}")
        points = [rf"\frac{{({chance(k)})^2}}{{{chance(k, 7)}}}" for k in POINTS if k in dice.totals]
        st.latex(
            "P=" + "+".join([chance(7), chance(11), *points]) + f"={formats.tex(solve(PASS, dice, exact=True).win)}"
        )
        st.markdown(
            "Each $p^2/(p+p_7)$ is convex and each $p$ is linear in one die, so $P$ is convex in that die. A loading "
            "from which no direction leads downhill is therefore the best reply."
        )
