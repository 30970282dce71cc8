"""Installing and starting: a wheel, an editable checkout, and run.py's environment."""

import os
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import run as launcher
from engine import Dice, bet, solve
from scripts.driving import HEADLINE, Server
from tests.helpers import ROOT, close
from ui.cli import serve

SHIPPED = ("engine", "pages", "ui", ".streamlit")
ONE_COPY = """
import {}, {}
import dicelab.engine.inputs, dicelab.ui.cli.main, engine.inputs, ui.cli.main
from dicelab.engine import *
assert engine is dicelab.engine and engine.inputs.InputError is InputError and ui.cli.main is dicelab.ui.cli.main
print(solve(bet("pass"), engine.Dice.fair(), exact=True).win, engine.__file__)
"""


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(home, version):
    """The new environment borrows this one's dependencies, which saves a minute, but cannot see the checkout."""
    venv.create(home)
    scripts, site = (Path(sysconfig.get_path(name, "venv", {"base": home})) for name in ("scripts", "purelib"))
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(home), versions=[version])
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-compile", "--no-index", wheel)
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return scripts, site


def files(folder):
    paths = (path for name in SHIPPED for path in (folder / name).rglob("*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and "__pycache__" not in path.parts}


def test_a_wheel(visit, tmp_path):
    scripts, site = installed(tmp_path, "standard")
    assert sorted(path.name.split("-")[0] for path in site.iterdir()) == ["borrowed.pth", "dicelab", "dicelab"]
    assert files(site / "dicelab") == files(ROOT)
    assert (site / "dicelab" / "py.typed").exists()
    assert list(site.glob("*.dist-info/licenses/LICENSE"))
    printed = run(scripts / "python", "-c", ONE_COPY.format("dicelab.ui", "engine"), cwd=tmp_path)
    assert printed.startswith(f"244/495 {site}")

    (tmp_path / "engine.py").write_text("whose = 'mine'")
    mine = "import dicelab.engine, engine; print(engine.whose, dicelab.engine.Die.fair(2).weights)"
    assert run(scripts / "python", "-c", mine, cwd=tmp_path) == "mine (1, 1)\n"
    with Server([scripts / "dicelab"], tmp_path) as server:
        page = visit("/pass-line", on=server)
        assert float(page.locator(HEADLINE).get_attribute("data-value")) == close(solve(bet("pass"), Dice.fair()).win)
        page.close()
        assert f"URL: {server.url}" in server.log()


def test_an_editable_install(tmp_path):
    scripts, _ = installed(tmp_path, "editable")
    for order in (("engine", "dicelab.engine"), ("dicelab.engine", "engine")):
        printed = run(scripts / "python", "-c", ONE_COPY.format(*order), cwd=tmp_path)
        assert printed == f"244/495 {ROOT / 'engine' / '__init__.py'}\n"
    assert "244/495" in run(scripts / "dicelab", "odds", "pass", "--exact", cwd=tmp_path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / ".venv"
    monkeypatch.setattr(launcher, "PYTHON", home / launcher.PYTHON.relative_to(launcher.HOME))
    monkeypatch.setattr(launcher, "HOME", home)
    return home


def test_an_environment_without_pip_gains_it_and_loses_nothing(home):
    venv.create(home, symlinks=os.name != "nt")
    (home / "mine.txt").write_text("mine")
    launcher.prepare()
    assert (home / "mine.txt").read_text() == "mine"
    assert str(home) in run(launcher.PYTHON, "-c", "import pip; print(pip.__file__)")


def test_a_broken_environment_is_left_alone(home):
    home.mkdir()
    (home / "mine.txt").write_text("mine")
    with pytest.raises(SystemExit, match="has no working Python"):
        launcher.prepare()
    assert [path.name for path in home.iterdir()] == ["mine.txt"]


def test_the_browser_opens_on_the_port_that_was_taken(tmp_path):
    opened = tmp_path / "opened"
    browser = f"{sys.executable} -c \"import sys; open(sys.argv[1], 'w').write(sys.argv[2])\" {opened} %s"
    command = [sys.executable, ROOT / "__main__.py", "--server.port=0", "--server.baseUrlPath=dice"]
    with subprocess.Popen(command, env=os.environ | {"BROWSER": browser}, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line.split()[-1] for line in server.stdout if "URL:" in line)
            deadline = time.monotonic() + 60
            while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
                time.sleep(0.05)
        finally:
            server.kill()
    assert opened.read_text() == url


def test_streamlits_own_flag_keeps_the_browser_shut(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    assert serve._browser_wanted(["--server.port=8600"])
    assert not serve._browser_wanted(["--server.headless=True"])
