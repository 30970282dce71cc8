"""Installed from a wheel or from git, `dicelab` starts the same dashboard from any folder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from engine import bet, solve
from scripts.driving import Server, grab
from tests.browser.looking import move, on_the_sliders, wait_for_headline
from tests.helpers import ROOT


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(source):
    run(sys.executable, "-m", "build", source)
    return next((source / "dist").glob("*.whl"))


def repository(source):
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
        run("git", *command.split(), cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, repository])
def test_installed(package, visit, tmp_path):
    """The new environment borrows this one's dependencies, which saves a minute, but cannot see the checkout."""
    source, home = tmp_path / "source", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "*_cache", "__pycache__", "dist"))
    venv.create(home)
    scripts, site = (Path(sysconfig.get_path(name, "venv", {"base": home})) for name in ("scripts", "purelib"))
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", package(source))
    assert sorted(path.name.split("-")[0] for path in site.iterdir()) == ["dicelab", "dicelab"]
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    program = "from dicelab.engine import *; print(solve(bet('pass'), Dice.fair(), exact=True).win)"
    assert run(python, "-c", program, cwd=home) == "244/495\n"
    assert "244/495" in json.dumps(json.loads(run(scripts / "dicelab", "odds", "pass", "--exact", "--json", cwd=home)))
    with Server([scripts / "dicelab"], home) as server:
        page = visit("/pass-line", on=server)
        grab(page, "First die, face 3")
        move(page, "First die, face 3", 0.5)
        wait_for_headline(page, solve(bet("pass"), on_the_sliders(page)).win)
        page.close()
        assert f"URL: {server.url}" in server.log()
