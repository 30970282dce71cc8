"""Pay tables that meet the target edge."""

from fractions import Fraction

from engine import InputError
from engine.analysis import EVERY_PAY, PayTable, par_sheet, pay_tables

from ... import formats
from ...figures import Numbers, stock
from ...scenario import Scenario, text
from . import words
from .fields import HELD, TARGET
from .pays import pay_changes, pay_labels, pricing


def _pay(name: object, amount: Fraction) -> Numbers:
    if name == EVERY_PAY:
        written = f"× {formats.short(float(amount), 6)}"
    elif 1 < amount.denominator <= 30 and amount < 10:
        written = formats.pay(amount)
    else:
        written = formats.short(float(amount), 6)
    return stock.cell(written, value=float(amount))


def tuned(scenario: Scenario, game: str, links: bool = True) -> Numbers:
    """The target is measured as the edge at the foot of the pays is."""
    if (target := scenario[TARGET]) is None:
        raise InputError("Give a target edge to get pay tables that meet it.")
    dice = scenario.dice(game)
    sheet, priced = par_sheet(scenario.rule(game), dice), pricing(scenario, game, dice)
    if sheet.edges.made in (float("inf"), -float("inf")) or sheet.wagered == float("inf"):
        raise InputError("Under these dice cash can change hands for ever, so no pays give this game an edge.")
    base = Fraction(1 if words.in_percent(sheet) else sheet.wagered or 1)
    held = [name for name in scenario[HELD] if name in priced.pays]
    exact, above, below = pay_tables(priced, target * base / (100 if sheet.wagered else 1), held)

    def row(label: str, table: PayTable) -> words.Row:
        changes = pay_changes(scenario, game, table.pays) if links else {}
        use = [stock.cell("Use these", link=stock.link_to("table", **changes))] if changes else []
        edge = words.edge(table.edge / base, bool(sheet.wagered))
        return [label, edge, *(_pay(*pay) for pay in table.pays.items()), *use]

    rows = [
        *(
            row("Round, on target" if table.edge - exact.edge < 1e-13 else "Round, above", table)
            for table in reversed(above)
        ),
        row("Exact", exact),
        *(row("Round, below", table) for table in below),
    ]
    labels = [label + " (held)" * (name in held) for name, label in pay_labels(scenario, game).items()]
    header = ["Table", words.main_edge(sheet)[0], *labels, "Load"][: len(rows[0])]
    goal = f"house edge of {text.decimal(target)}%" if sheet.wagered else f"house gain of {text.decimal(target)} a game"
    return stock.table(f"Pays, to 1, for a {goal} with these dice", header, rows)
