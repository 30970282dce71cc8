"""Rolls tapped in one by one."""

from markupsafe import Markup

from ..scenario import fields as f
from ..scenario.scenario import Scenario
from .markup import tag


def pad(scenario: Scenario) -> Markup:
    """One tap a throw, with the first die by row."""
    throws = scenario[f.TAPPED]
    keys = (
        tag(
            "button",
            tag("span.first", first),
            tag("span.second", second),
            type="button",
            data_field=f.TAPPED.name,
            data_append=f"{first}{second}",
            aria_label=f"First die {first}, second die {second}",
        )
        for first in range(1, 7)
        for second in range(1, 7)
    )
    latest = "  ".join(f"{first}-{second}" for first, second in throws[-8:])
    undo = tag("button.undo", "Undo", type="button", data_field=f.TAPPED.name, data_drop=2)
    status = tag("span", f"{len(throws):,} tapped" + (f", latest last: {latest}" if throws else ""), role="status")
    return tag("div", tag("div.pad", *keys, role="group", aria_label="Tap each throw"), tag("p.tapped", undo, status))
