"""`tf1 check`."""

import argparse
import gc
import json

from tf1compat.cli.printing import print_result
from tf1compat.migration import report
from tf1compat.migration.check import check
from tf1compat.migration.forms import TARGETS

EPILOG = """exit status: 0 if nothing blocks, 1 if something does, 2 if a file could not be read

examples:
  tf1 check .
  tf1 check --target v1 train.py"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Say whether `tf1 run` will run a project, or what a port must change. None of its code is run."
    )
    parser.epilog = EPILOG
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a script with what it imports, a notebook, or a folder"
    )
    parser.add_argument(
        "--target", choices=TARGETS, help="list what a port to tf.compat.v1 or TensorFlow 2 must change"
    )
    parser.add_argument("--tf", metavar="VERSION", help="the TensorFlow it was written for, 0.8 to 1.15 (inferred)")
    parser.add_argument(
        "--python2", action=argparse.BooleanOptionalAction, help="whether the project is Python 2 (inferred)"
    )
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="GLOB", help="files or folders to leave out; may be repeated"
    )
    parser.add_argument(
        "--load-tensorflow", action="store_true", help="also look up private names and libraries such as Keras (slower)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def execute(options: argparse.Namespace) -> int:
    # Syntax trees have no cycles, and collections over all that is kept would make the time grow faster than the input.
    gc.disable()
    try:
        result = check(
            options.paths,
            target=options.target,
            tf=options.tf,
            python2=options.python2,
            excluded=options.exclude,
            loads_tensorflow=options.load_tensorflow,
        )
    finally:
        gc.enable()
    print_result(json.dumps(report.as_dict(result), indent=2) if options.json else report.as_text(result))
    return result.exit_status
