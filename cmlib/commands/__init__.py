"""The `cmlib` command."""

import argparse
import sys
from importlib import import_module

COMMANDS = {
    "start": "copy the lessons to a folder of your own and open them in JupyterLab",
    "report": "evaluate a file of predictions, and write a one-page decision memo",
    "progress": "show how one learner, or a whole class, is getting on",
    "publish": "write the web edition, the cheat sheet and the instructor's kit",
    "refresh": "for authors: run lessons and store their still pictures",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="cmlib", description="The Confusion Workbook.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    name = parser.parse_args(argv[:1]).command
    own = argparse.ArgumentParser(f"cmlib {name}", description=COMMANDS[name], allow_abbrev=False)
    # A label that the terminal cannot show must not cost the whole result.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # Imported late, so that each command loads only the libraries that it needs.
        return import_module(f"cmlib.commands.{name}").run(own, argv[1:]) or 0
    except (ValueError, OSError) as error:
        print(f"cmlib {name}: {error}", file=sys.stderr)
        return 1
