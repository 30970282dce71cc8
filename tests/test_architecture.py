"""The shape of the code: imports run one way, caches are bounded, and a new bet is one rule and one entry."""

import ast
import shutil
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.helpers import ROOT

LAYERS = [
    "engine.inputs",
    "engine.progress",
    "engine.rule",
    "engine.dice",
    "engine.solver",
    "engine.games",
    "engine.poissonisation",
    "engine.explore",
    "engine.ruin",
    "engine.logs",
    "engine",
    "ui.sitemap",
    "ui.formats",
    "ui.verdicts",
    "ui.scenario",
    "ui.cli",
    "ui.views",
    "ui.live",
    "ui.widgets",
    "ui.panels",
    "ui.router",
    "ui",
    "pages",
]
"""Each may import only those before it."""
SOURCES = sorted(path for folder in ("engine", "ui", "pages") for path in (ROOT / folder).rglob("*.py"))


def layer(module):
    return next((at for at, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")), -1)


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in SOURCES:
        own = layer(".".join(path.relative_to(ROOT).with_suffix("").parts))
        assert [name for name in imports(path) if layer(name) > own] == [], path


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("engine", {"streamlit", "plotly", "engine"}),
        ("ui/views", {"streamlit", "plotly"}),
        ("pages", {"numpy", "scipy"}),
    ],
)
def test_what_a_folder_may_not_import(folder, barred):
    """The engine imports itself only relatively, since it is `dicelab.engine` once installed."""
    for path in (ROOT / folder).rglob("*.py"):
        named = {alias.name for node in nodes(path) if isinstance(node, ast.Import) for alias in node.names}
        named |= {node.module for node in nodes(path) if isinstance(node, ast.ImportFrom) and not node.level}
        assert not {name.split(".")[0] for name in named} & barred, path


def test_every_cache_is_bounded():
    for path in SOURCES:
        text = path.read_text(encoding="utf-8")
        assert "functools.cache" not in set(imports(path)), path
        assert not any(words in text for words in ("maxsize=None", "st.cache_")), path


NEW_BET = """
from dataclasses import dataclass
from ..rule import End

@dataclass(frozen=True)
class TwoSevens:
    start = 0

    def step(self, sevens, roll):
        if roll.total == 12:
            return 1, End("win")
        if roll.total != 7:
            return 0, 0
        return (-1, End("lose")) if sevens else (0, 1)

CATALOGUE["midnight"] = plain("midnight", "Midnight", "Novelties", "A 12 before two 7s in a row.", TwoSevens(), 1)
"""
EVERYWHERE = """
from ui.cli.main import run
from ui.scenario.scenario import Scenario
from ui.views.registry import render

run(["odds", "midnight", "--exact"])
scenario = Scenario().changed({"bet": "midnight", "play": "midnight", "midnight.pays": "2"})
for view in ("felt", "ranking", "bet", "what-if", "night"):
    assert "Midnight" in render(view, scenario), view
"""


def test_a_new_bet_takes_one_rule_and_one_entry(tmp_path):
    for folder in ("engine", "ui"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "engine" / "games" / "catalogue.py").open("a", encoding="utf-8") as catalogue:
        catalogue.write(NEW_BET)
    result = subprocess.run([sys.executable, "-c", EVERYWHERE], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "7/13" in result.stdout
