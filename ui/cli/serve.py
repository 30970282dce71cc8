"""Starting the dashboard, and opening a browser on it."""

import os
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from engine import InputError

APP = Path(__file__).parents[2] / "app.py"


def _browser_wanted(flags: Sequence[str]) -> bool:
    """Streamlit's own `server.headless` says no, and so does a Linux machine with no screen."""
    said = dict(flag.partition("=")[::2] for flag in flags)
    if headless := said.get("--server.headless", os.environ.get("STREAMLIT_SERVER_HEADLESS")):
        return headless.lower() in ("false", "f", "no", "n", "off", "0")
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _open_when_listening() -> None:
    """The port is known only then: Streamlit takes the next one if its own is busy."""
    from streamlit import get_option, runtime
    from streamlit.web.server.server_util import get_url

    while not runtime.exists():
        time.sleep(0.05)
    webbrowser.open(get_url(get_option("browser.serverAddress")))


def serve(port: int | None, browser: bool, flags: Sequence[str]) -> None:
    """Runs until it is interrupted. `flags` are Streamlit's, each as `--section.name=value`.

    Streamlit itself always runs headless, since otherwise it lays a notice of its own over the title.
    """
    import click
    from streamlit.web.cli import main

    if browser and _browser_wanted(flags):
        threading.Thread(target=_open_when_listening, daemon=True).start()
    chosen = [f"--server.port={port}"] if port else []
    try:
        main(["run", str(APP), *flags, *chosen, "--server.headless=true"], prog_name="dicelab", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.UsageError as error:
        raise InputError(error.format_message()) from None
