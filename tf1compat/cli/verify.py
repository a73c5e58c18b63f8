"""`tf1 verify`."""

import argparse
import dataclasses
import os
import signal
import tempfile

from tf1compat.cli import compare, record, run
from tf1compat.errors import Error, notice
from tf1compat.install import environments
from tf1compat.regression.child import find_interpreter
from tf1compat.regression.isolation import Isolation
from tf1compat.regression.judge.findings import Findings
from tf1compat.regression.judge.walk import Rules
from tf1compat.regression.verification import FILES, Verification
from tf1compat.releases import Release

EXAMPLES = """exit status: 0 the same, 1 different, 2 could not compare

examples:
  tf1 install --old && tf1 verify --steps 20 train.py --batch_size 32
  tf1 verify --python ~/envs/tf0.12/bin/python --steps 5 --noise --html report.html train.py"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "tf1 verify [options] (SCRIPT | -m MODULE) [ARGS...]"
    parser.description = "Record a script on the real old TensorFlow, replay it under tf1 run, and compare."
    parser.epilog = EXAMPLES
    parser.add_argument(
        "--python", metavar="OLD_INTERPRETER", help="a Python with the old TensorFlow (that of tf1 install --old)"
    )
    parser.add_argument("--noise", action="store_true", help="also replay the old TensorFlow against itself")
    parser.add_argument("--no-locate", action="store_true", help="do not run again to find where a difference starts")
    parser.add_argument("--no-isolation", action="store_true", help="let each run write to the real files")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the recordings there")
    record.add_recording_options(parser)
    compare.add_comparing_options(parser)
    run.add_run_options(parser)


def execute(options: argparse.Namespace) -> int:
    def verify(rules: Rules) -> Findings:
        python = _installed_python(options) if options.python is None else find_interpreter(options.python)
        old, new = record.command_from(options, python), record.command_from(options, None)
        if new.words[0] == "-":
            raise Error("the script is run more than once, so it cannot come from standard input")
        isolation = None if options.no_isolation else Isolation(new.root)
        if isolation and isolation.warning:
            notice(isolation.warning)
        recording = dataclasses.replace(record.recording_options(options, None), isolation=isolation)
        verification = Verification(old, new, recording, rules, bool(options.verbose))
        with tempfile.TemporaryDirectory(prefix="tf1-") as scratch:
            folder = scratch if options.keep is None else _prepared(options.keep)
            findings = verification.run(folder, noise=options.noise, locate=not options.no_locate)
        if options.keep is None:
            findings.reference.path, findings.candidate.path = FILES[:2]
        return findings

    try:
        return compare.present(options, options.program, verify)
    except KeyboardInterrupt:
        notice("interrupted")
        return 128 + signal.SIGINT


def _installed_python(options: argparse.Namespace) -> str:
    root = run.program_from(options).import_root
    python, lock = environments.old_interpreter(root), environments.find_lock(root)
    if python is None or lock is None:
        raise Error("verify needs the real old TensorFlow: run `tf1 install --old`, or give --python OLD_INTERPRETER")
    if options.tf is not None and Release.of(options.tf) != lock.release:
        raise Error(f"the real old release here is {lock.release}: run `tf1 install --old --tf {options.tf}`")
    return python


def _prepared(folder: str) -> str:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise Error(f"--keep {folder}: {error.strerror}") from None
    for name in FILES:
        if os.path.lexists(os.path.join(folder, name)):
            raise Error(f"--keep {folder}: it already holds {name}; remove that, or choose another folder")
    return folder
