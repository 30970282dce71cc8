"""The working, typeset, with the current numbers in it."""

from fractions import Fraction

import streamlit as st

from engine import integral

from ... import formats
from ...widgets import components
from .stage import Stage

DP = (
    r"**The DP.** Let $S$ be what is still missing, $\lambda_i$ the chance of total $i$, and $\lambda_7$ that of a "
    "stop. Each roll moves probability from one $S$ to the next. Rolls that change nothing can be ignored, which "
    "gives the limit for endless rolls"
)
INTEGRAL = (
    "**The integral.** Throw the dice at the ticks of a Poisson clock of rate 1. Each total then comes on its own "
    "*independent* exponential clock. That changes when totals come but not their order, and the bet depends on the "
    "order alone, so nothing is approximated. With $A(t)$ the chance that all have rung by time $t$, and $w(t)$ the "
    "density of the wall:"
)
MEETING = (
    "**Where they meet.** By time $t$ the clock has made $t$ rolls only on average, so *won by time t* is a blurred "
    "*won by roll n*, which is $W_n$. It is also the area up to $t$, plus the wins whose wall has not come yet:"
)


def _recursion(stage: Stage) -> None:
    lives = stage.game.lives if stage.game.stops else 1
    m, stopped = (",m", r"\lambda_7\,P(S,m-1)+") if lives > 1 else ("", "")
    st.markdown(DP + (", with $m$ lives left:" if m else ":"))
    ends = rf"P(\varnothing{m})=1,\qquad " + r"P(S,0)=0,\qquad " * bool(m)
    st.latex(
        rf"P(S{m})=\frac{{{stopped}\sum_{{i\in S}}\lambda_i\,P(S\setminus i{m})}}"
        r"{\lambda_7+\sum_{i\in S}\lambda_i}"
    )
    st.latex(ends + rf"P(\text{{start}})={formats.tex(stage.values[0])}")


def _integral(stage: Stage) -> None:
    game, totals = stage.game, stage.dice.totals
    stop = sum((totals.get(total, 0) for total in game.stops), Fraction(0))
    repeats = r"\sum_{j<k_i}\frac{(\lambda_i t)^j}{j!}" * (len(game.targets) > len(game.needs))
    lives = rf"\frac{{(\lambda_7 t)^{{{game.lives - 1}}}}}{{{game.lives - 1}!}}" * (game.lives > 1)
    answer = r"\int_0^\infty w(t)\,A(t)\,dt" if stop else r"A(\infty)"
    rates = [rf"$\lambda_{{{total}}}={formats.tex(totals.get(total, Fraction(0)))}$" for total in game.needs]
    st.markdown(INTEGRAL)
    st.latex(
        rf"A(t)=\prod_i\Bigl(1-e^{{-\lambda_i t}}{repeats}\Bigr),\qquad w(t)=\lambda_7\,e^{{-\lambda_7 t}}{lives},"
        rf"\qquad P={answer}={formats.tex(integral(game, stage.dice))}"
    )
    needed = " Total $i$ is needed $k_i$ times." if repeats else ""
    st.markdown(rf"A stop has $\lambda_7={formats.tex(stop)}$, and the targets have {', '.join(rates)}.{needed}")
    st.markdown(MEETING)
    st.latex(r"\sum_n e^{-t}\frac{t^n}{n!}\,W_n=\int_0^t w(s)\,A(s)\,ds+A(t)\Bigl(1-\int_0^t w(s)\,ds\Bigr)")


def working(stage: Stage) -> None:
    """It is written only once it is opened, so that the first page does not wait for the typesetter."""
    folder = st.expander("The working, and why the integral is exact", key="collect-working", on_change="rerun")
    if folder.open:
        with folder, components.on_release("working"):
            _recursion(stage)
            _integral(stage)
