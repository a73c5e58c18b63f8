"""`tf1 show`."""

import argparse
import contextlib
import json

from tf1compat.cli.printing import print_result
from tf1compat.regression.report import contents
from tf1compat.regression.store.snapshots import open_run

EXAMPLES = """examples:
  tf1 show old.h5
  tf1 show model.ckpt-100 --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "List the tensors in a recording, a checkpoint, an .npz or an HDF5 file."
    parser.epilog = EXAMPLES
    parser.add_argument("file", metavar="FILE", help="the file to list")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def execute(options: argparse.Namespace) -> int:
    with contextlib.ExitStack() as resources:
        found = contents.describe(open_run(options.file, resources))
    print_result(json.dumps(found, indent=2) if options.json else contents.render(found))
    return 0
