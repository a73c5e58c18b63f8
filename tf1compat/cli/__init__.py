"""The `tf1` command. Each subcommand is a module with `configure(parser)` and `execute(options) -> int`."""

import argparse
import importlib
import sys
from collections.abc import Sequence

import tf1compat
from tf1compat.errors import Error, without_controls

COMMANDS = {
    "install": "build a project's environment, with its old libraries",
    "run": "run an old script unchanged on current TensorFlow",
    "record": "record the feeds, fetches and variables of a run",
    "compare": "find where two recordings or checkpoints first differ",
    "verify": "record on an old TensorFlow, replay on this one, and compare",
    "show": "list what a recording holds",
    "check": "say whether a project will run, and what a port must change",
    "port": "write a script's model as native TensorFlow 2, and prove it",
    "explain": "say what became of an old name",
}
EXAMPLE = "example:\n  tf1 run train.py --batch_size 32"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(
        prog="tf1",
        description="Run TensorFlow 0.12 and 1.x code on current TensorFlow, prove it, and move on.",
        epilog=EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"tf1compat {tf1compat.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(
            name, help=summary, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        # Only the chosen command is imported, so `tf1 run` does not pay for the others.
        if arguments[:1] == [name]:
            command = importlib.import_module(f"tf1compat.cli.{name}")
            command.configure(subparser)
            subparser.set_defaults(execute=command.execute)
    options = parser.parse_args(arguments)
    try:
        return options.execute(options)
    except Error as error:
        print(f"tf1: error: {without_controls(str(error))}", file=sys.stderr)
        return 2
