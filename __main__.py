"""The `dicelab` command."""

import sys
from pathlib import Path


def main() -> int:
    # Installed or not, the pages import `engine` and `ui` from this folder, as they do under `streamlit run`.
    sys.path.insert(0, str(Path(__file__).parent))
    from ui.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
