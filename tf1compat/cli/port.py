"""`tf1 port`."""

import argparse
import signal

from tf1compat.cli import record, run
from tf1compat.cli.printing import print_result
from tf1compat.errors import Error, notice
from tf1compat.install import environments
from tf1compat.migration.port import procedure, readme
from tf1compat.regression.child import find_interpreter
from tf1compat.regression.isolation import Isolation
from tf1compat.releases import Release

EXAMPLES = """exit status: 0 the port is the same, 1 it differs or is incomplete, 2 it could not be written

examples:
  tf1 port -o ported train.py --batch_size 4
  tf1 port -o ported --python ~/envs/tf1.4/bin/python train.py"""
_MOST_REMARKS = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "tf1 port -o FOLDER [options] (SCRIPT | -m MODULE) [ARGS...]"
    parser.description = "Run a script for a few steps, write its model as native TensorFlow 2, and prove it by replay."
    parser.epilog = EXAMPLES
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="where to write the port")
    parser.add_argument("--force", action="store_true", help="replace an earlier port in that folder")
    parser.add_argument(
        "--python",
        metavar="OLD_INTERPRETER",
        help="a Python with the old TensorFlow, as the reference (that of tf1 install --old, or else tf1 run)",
    )
    parser.add_argument("--steps", type=record.positive, default=5, metavar="N", help="prove N steps of each kind (5)")
    parser.add_argument("--no-isolation", action="store_true", help="let the script write to the real files")
    run.add_run_options(parser)


def execute(options: argparse.Namespace) -> int:
    command = record.command_from(options, None)
    if command.words[0] == "-":
        raise Error("a port points to the lines of its script, so that cannot come from standard input")
    procedure.check_folder(options.output, options.force, command.root)
    python = _installed_python(options) if options.python is None else find_interpreter(options.python)
    isolation = None if options.no_isolation else Isolation(command.root)
    if isolation and isolation.warning:
        notice(isolation.warning)
    try:
        outcome = procedure.port(command, python, options.output, options.steps, isolation, bool(options.verbose))
    except KeyboardInterrupt:
        notice("interrupted")
        return 128 + signal.SIGINT
    remarks = list(readme.remarks(outcome))
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [f"README.md has {len(remarks) - _MOST_REMARKS} more such remarks."]
    print_result("\n".join([*readme.verdict(outcome), *remarks, f"The port is in {options.output}."]))
    return 0 if outcome.is_same else 1


def _installed_python(options: argparse.Namespace) -> str | None:
    root = run.program_from(options).import_root
    lock = environments.find_lock(root)
    is_wanted = lock is not None and (options.tf is None or Release.of(options.tf) == lock.release)
    return environments.old_interpreter(root) if is_wanted else None
