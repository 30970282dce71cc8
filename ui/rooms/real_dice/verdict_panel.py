"""Whether the dice are fair, whether a throw depends on the last, and what that does to the bets."""

import streamlit as st

from engine import RollLog, bet_names, fairness
from engine.logs import SURE, Fairness, estimates, fits_craps, posterior, sequential

from ... import verdicts
from ...figures import stock
from ...scenario import Scenario
from ...widgets import components, controls, messages
from ...widgets.jobs import job
from ..common import ESTIMATE
from . import answers, pictures, reading_panel
from .fields import PRIOR_ROLLS, SHOWN_DIE, TAPPED
from .sources import Source, read

FEWEST_FOR_ORDER = 30


def _say(name: str, *sentences: str) -> None:
    controls.row(f"log-{name}", controls.words(" ".join(sentences), key=name))


def outcome(scenario: Scenario, source: Source) -> None:
    overrules = scenario[source.reading]
    inputs = source.name, source.data, overrules
    log = job("log-read", inputs, "Reading", lambda _: read(source, overrules))
    reading_panel.what_was_read(source, overrules, log)
    judging = st.container(gap="xsmall")
    reading_panel.overruling(source, overrules)
    if not isinstance(log, RollLog):
        return
    with judging:
        if not (result := job("log-judge", inputs, "Judging", lambda _: fairness(log))):
            return
        suspect = (_running if source.name == "taps" else _finished)(scenario, log, result)
    _bets(scenario, log, suspect, suspect and result.correlated)


def _finished(scenario: Scenario, log: RollLog, result: Fairness) -> bool:
    """The verdict on a log that is looked at once. Returns whether the dice are suspect."""
    components.show_fixed("log-verdict", "headline", answers.finished_headline(log, result))
    _say("reach", verdicts.reach(log, result), *log.notices)
    die, shown, own = "", log, result
    if log.parts:
        components.show_fixed("log-dice", "table", answers.each_die(log, result), stock.rows_of_table)
        worst = min(result.parts, key=lambda name: result.parts[name].p_value)
        die = scenario[SHOWN_DIE] if scenario[SHOWN_DIE] in log.parts else worst
        controls.row(
            "log-die", controls.select(SHOWN_DIE, "Show", {it: it for it in log.parts}, value=die, inline=True)
        )
        shown, own = log.parts[die], result.parts[die]
    _shares(shown, own, die)
    with st.expander("Each test"):
        components.show_fixed("log-tests", "table", answers.each_test(result), stock.rows_of_table)
    _order(shown, own, die, verdicts.serial(own))
    reading_panel.details(log)
    return result.thrown_suspect


def _running(scenario: Scenario, log: RollLog, result: Fairness) -> bool:
    """The same for tapped rolls, which are looked at after every one."""
    throws = scenario[TAPPED]
    components.show_fixed("log-verdict", "headline", answers.running_headline(throws, log.unordered))
    _say("reach", f"As a guide, tested once: {verdicts.reach(log, result)}", *log.notices)
    components.show_fixed("log-evidence", "lines", answers.evidence(throws, log.unordered), stock.rows_of_lines)
    _shares(log, result, "")
    if log.count >= FEWEST_FOR_ORDER:
        _order(log, result, "", f"{verdicts.serial(result)} This is a guide: it does not allow for looking often.")
    return sequential.convinced(throws, log.unordered)


def _shares(log: RollLog, result: Fairness, die: str) -> None:
    components.show_fixed(
        "log-shares", "real_dice/shares.js", pictures.shares(log, result, die), pictures.rows_of_shares
    )


def _order(log: RollLog, result: Fairness, die: str, sentence: str) -> None:
    st.header("Does a throw depend on the last?", anchor=False)
    components.show_fixed("log-order", "note", stock.note(sentence))
    if result.serials:
        numbers = pictures.followers(log, result, die)
        components.show_fixed("log-followers", "real_dice/followers.js", numbers, pictures.rows_of_followers)


def _bets(scenario: Scenario, log: RollLog, suspect: bool, correlated: bool) -> None:
    if not fits_craps(log):
        return
    st.header("What it does to the bets", anchor=False)
    with messages.explained():
        belief = posterior(log, scenario[PRIOR_ROLLS], correlated)
        rolls = sum(part.count for part in list(log.parts.values())[:2] or [log])
        fitted = scenario.loading("pass", belief.mean(), unlock=True) | {ESTIMATE.name: str(rolls)}
        in_force = scenario.changed(fitted) == scenario
        controls.row(
            "log-fitted",
            controls.text(PRIOR_ROLLS, "Prior, in fair rolls"),
            controls.button("Use the fitted dice on every page", fitted, primary=not in_force),
            controls.link("They are in use: see every bet on the table", "table") if in_force else None,
        )
        _say(
            "model",
            f"The model is {verdicts.model(log, belief.model)}. The Dirichlet prior counts as",
            f"{scenario.text(PRIOR_ROLLS)} perfectly fair rolls, and the fitted dice are the posterior mean. A bet is",
            f"favourable only if the dice fail the test of fairness and the player is {SURE:.1%} sure to gain:",
            "among so many bets, noise alone makes some look good.",
        )
        rules = {name: scenario.rule(name) for name in bet_names()}
        found = job(
            "log-bets", (belief, rules), "Weighing every bet", lambda it: dict(estimates(belief, rules, progress=it))
        )
        if found:
            numbers = answers.bets(scenario, found, suspect, fitted)
            components.show_fixed("log-bets", "table", numbers, lambda _: answers.rows_of_bets(found, suspect))
