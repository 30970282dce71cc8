"""Real dice: what the log says about each bet."""

import streamlit as st

from engine.games.catalogue import CATALOGUE
from engine.logs.log import RollLog
from engine.logs.posterior import MODELS, SURE, Estimate, estimates, posterior

from .. import formats, verdicts
from ..scenario import fields as f
from ..scenario.scenario import Scenario, loading, title
from ..views.markup import table
from ..widgets import components, controls, messages
from ..widgets.jobs import job
from . import plots


def _verdict(estimate: Estimate | None, suspect: bool) -> str:
    if estimate is None:
        return "needs faces"
    if estimate.favourable(suspect):
        return "▲ favours the player"
    if estimate.low > 0:
        return "not sure enough"
    return "▼ favours the house" if estimate.high < 0 else "cannot tell"


def _row(name: str, estimate: Estimate | None, suspect: bool) -> tuple[str, ...]:
    if estimate is None:
        return title(name), "—", "—", "—", _verdict(estimate, suspect)
    interval = f"{formats.edge(estimate.low)} to {formats.edge(estimate.high)}"
    return (
        title(name),
        formats.edge(estimate.mean),
        interval,
        verdicts.probability(estimate.positive),
        _verdict(estimate, suspect),
    )


def bets(scenario: Scenario, log: RollLog, suspect: bool, correlated: bool) -> None:
    st.header("What it does to the bets", anchor=False)
    with messages.explained():
        belief = posterior(log, scenario[f.PRIOR_ROLLS], correlated)
        with controls.row():
            controls.text(f.PRIOR_ROLLS, "Prior, in fair rolls", 150)
            fitted = loading(belief.mean(), unlock=True) | {f.ESTIMATE.name: str(log.count)}
            controls.button("Use the fitted dice on every page", fitted, type="primary")
        controls.problems_of([f.PRIOR_ROLLS])
        st.caption(
            f"The model is {MODELS[belief.model]}. The Dirichlet prior counts as {scenario.text(f.PRIOR_ROLLS)} "
            "perfectly fair rolls, and the fitted dice are the posterior mean."
        )
        rules = {name: scenario.bet(name) for name in CATALOGUE}
        found = job(
            "bets",
            (belief, rules),
            "Weighing every bet",
            lambda progress: dict(estimates(belief, rules, progress=progress)),
        )
        if not found:
            return
        good = [title(name) for name, estimate in found.items() if estimate and estimate.favourable(suspect)]
        st.markdown(
            f"**Favourable to the player:** {formats.listing(good)}."
            if good
            else "**No bet can be called favourable.**"
        )
        st.caption(
            f"That takes dice that fail the test of fairness, and a {SURE:.1%} probability of an edge: among so many "
            "bets, noise alone makes some look good."
        )
        ranked = sorted(found.items(), key=lambda item: (-item[1].positive, -item[1].mean) if item[1] else (1, 0))
        header = ("Bet", "Player's edge", "95% credible interval", "Probability of an edge", "Verdict")
        rows = table(header, (_row(name, estimate, suspect) for name, estimate in ranked))
        with st.container(height=420, border=False):
            components.still(rows)
        data = (
            (name, *(estimate or [None] * 4), _verdict(estimate, suspect).lstrip("▲▼ ")) for name, estimate in ranked
        )
        plots.download(
            "The bets as CSV", "bets", ("bet", "value", "low", "high", "probability_positive", "verdict"), data
        )
