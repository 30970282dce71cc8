"""The working, typeset, with the current numbers in it."""

from fractions import Fraction

import streamlit as st

from engine import Dice, integral, solve
from engine.games.collect import Collect
from engine.games.craps import POINTS
from engine.poissonisation import clocks, why_not
from engine.rule import Priced

from ..views.pass_line import PASS
from ..widgets import components


def _tex(value: Fraction | float) -> str:
    if isinstance(value, Fraction) and value.denominator < 1000:
        return rf"\tfrac{{{value.numerator}}}{{{value.denominator}}}" if value.denominator > 1 else str(value)
    mantissa, _, exponent = f"{float(value):.6g}".partition("e")
    return mantissa + (rf"\times 10^{{{int(exponent)}}}" if exponent else "")


def _rate(dice: Dice, *totals: int) -> str:
    return _tex(sum((dice.totals.get(total, 0) for total in totals), Fraction(0)))


def collect(rule: Priced, game: Collect, dice: Dice) -> None:
    with st.expander("The working, and why the integral is exact"), components.settled("working"):
        st.markdown(
            "**The DP.** Let $S$ be what is still missing, $\\lambda_i$ the chance of total $i$, and $\\lambda_7$ that "
            "of a stop. Each roll moves probability from one $S$ to the next. Rolls that change nothing can be "
            "ignored, which gives the limit for endless rolls (shown for one life):"
        )
        st.latex(
            r"P(S)=\frac{\sum_{i\in S}\lambda_i\,P(S\setminus i)}{\lambda_7+\sum_{i\in S}\lambda_i},\qquad "
            rf"P(\varnothing)=1,\qquad P(\text{{all}})={_tex(solve(rule, dice).win)}"
        )
        if why_not(rule) or not clocks(rule, dice).stop:
            return
        st.markdown(
            "**The integral.** Throw the dice at the ticks of a Poisson clock of rate 1. Each total then comes on its "
            "own *independent* exponential clock. That changes when totals come but not their order, and the bet "
            "depends on the order alone, so nothing is approximated. If the first stop comes at time $t$:"
        )
        rates = r",\ ".join(rf"\lambda_{{{total}}}={_rate(dice, total)}" for total in game.needs)
        st.latex(
            r"P=\int_0^\infty \lambda_7\,e^{-\lambda_7 t}\prod_i\left(1-e^{-\lambda_i t}\right)dt="
            + _tex(integral(rule, dice))
        )
        st.markdown(f"with $\\lambda_7={_rate(dice, *game.stops)}$ and ${rates}$.")
        st.markdown(
            "**Where they part.** By time $t$ the clock has made $t$ rolls only on average, so *won by time t* is a "
            "blurred *won by roll n*. It is the integral up to $t$, plus the wins whose stop has not come yet:"
        )
        st.latex(
            r"\int_0^t \lambda_7\,e^{-\lambda_7 s}\prod_i\left(1-e^{-\lambda_i s}\right)ds"
            r"+e^{-\lambda_7 t}\prod_i\left(1-e^{-\lambda_i t}\right)"
        )


def pass_line(dice: Dice) -> None:
    with st.expander("The working"), components.settled("working"):
        st.markdown("A point $k$ is set with chance $p_k$, and then beats the 7 with chance $p_k/(p_k+p_7)$:")
        st.latex(r"P=p_7+p_{11}+\sum_{k\in\{4,5,6,8,9,10\}}p_k\cdot\frac{p_k}{p_k+p_7}")
        points = [rf"\frac{{({_rate(dice, k)})^2}}{{{_rate(dice, k, 7)}}}" for k in POINTS if k in dice.totals]
        st.latex("P=" + "+".join([_rate(dice, 7), _rate(dice, 11), *points]) + f"={_tex(solve(PASS, dice).win)}")
        st.markdown(
            "Each $p^2/(p+p_7)$ is convex and each $p$ is linear in one die, so $P$ is convex in that die. A loading "
            "from which no direction leads downhill is therefore the minimum, and that is checked in exact fractions."
        )
