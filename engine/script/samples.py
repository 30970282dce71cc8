"""The scripts that come with the lab."""

from importlib.resources import files

SAMPLES = {
    "two-sixes": "Two sixes",
    "de-mere": "De Méré",
    "chuck-a-luck": "Chuck-a-luck",
    "pig": "Pig",
    "three-tries": "Three tries",
    "non-transitive": "Non-transitive dice",
    "penney": "Penney's game",
    "five-of-a-kind": "Five of a kind",
    "pass-line": "Pass line",
    "make-em-all": "Make 'Em All",
    "duel": "Duel",
    "long-walk": "Long walk",
}
"""A short title for each, from the simplest on."""


def sample(name: str) -> str:
    return (files(__package__) / "gallery" / f"{name}.dice").read_text(encoding="utf-8")
