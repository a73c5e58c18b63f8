"""`tf1 record`, and the options that `tf1 verify` shares with it."""

import argparse
import os
import signal

from tf1compat.cli import run
from tf1compat.errors import Error, notice
from tf1compat.regression import capture
from tf1compat.regression.child import Command
from tf1compat.regression.report.wording import counted, printable
from tf1compat.regression.store.output import check_output

EXAMPLES = """examples:
  tf1 record -o old.h5 --python ~/envs/tf1.4/bin/python --steps 20 train.py
  tf1 record -o new.h5 --replay old.h5 train.py"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "tf1 record -o RUN.h5 [options] (SCRIPT | -m MODULE) [ARGS...]"
    parser.description = "Run a script and record each Session.run: feeds, fetches, batches, draws and variables."
    parser.epilog = EXAMPLES
    parser.add_argument("-o", "--output", required=True, metavar="RUN.h5", help="the file to write")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    parser.add_argument("--python", metavar="INTERPRETER", help="run on its own TensorFlow, not under tf1 run")
    parser.add_argument("--replay", metavar="REF.h5", help="take variables, feeds, batches and draws from there")
    parser.add_argument("--map", metavar="FILE", help="lines of REFERENCE_NAME -> THIS_NAME, for --replay")
    add_recording_options(parser)
    run.add_run_options(parser)


def add_recording_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--steps", type=positive, metavar="N", help="end the script after N steps")
    parser.add_argument(
        "--watch", action="append", default=[], metavar="GLOB", help="also record these tensors; '*' for all"
    )
    parser.add_argument(
        "--variables",
        choices=["every", "ends"],
        help="store them after every step, or at the ends (verify: every; record: every, up to 256 KB)",
    )
    parser.add_argument(
        "--no-replay", action="append", default=[], metavar="GLOB", help="keep the script's own values of these inputs"
    )
    parser.add_argument("--resync", action="store_true", help="restore the reference's variables before each step")


def execute(options: argparse.Namespace) -> int:
    command = command_from(options, options.python)
    if options.python is not None and command.run_options:
        raise Error(f"{command.run_options[0]} is an option of tf1 run, which --python does without")
    for option, value in ("--resync", options.resync), ("--no-replay", options.no_replay), ("--map", options.map):
        if value and options.replay is None:
            raise Error(f"{option} needs --replay")
    check_output(options.output, options.force, [options.replay, options.map, *command.words])
    outcome = capture.record(
        command, options.output, recording_options(options, options.replay), overwrite=options.force
    )
    for note in outcome.notes:
        notice(printable(note))
    if outcome.steps:
        state = "" if outcome.complete else f", marked incomplete: {outcome.ending}"
        kept = f"; {options.output} is as it was" if outcome.draft else ""
        notice(f"recorded {counted(outcome.steps, 'step')} in {outcome.draft or options.output}{state}{kept}")
    elif outcome.status == 0:
        raise Error(f"{options.output} was not written: {capture.NO_STEPS}")
    else:
        notice(f"{options.output} was not written: before its first step, {outcome.ending}")
    if outcome.status == -signal.SIGINT:  # A shell loop stops only for a command that died of it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGINT)
    return outcome.status if outcome.status >= 0 else 128 - outcome.status


def recording_options(options: argparse.Namespace, replay: str | None) -> capture.Options:
    return capture.Options(
        options.steps, options.watch, options.variables, replay, options.no_replay, options.resync, options.map
    )


def command_from(options: argparse.Namespace, python: str | None) -> Command:
    words = options.program[1:] if options.program[:1] == ["--"] else options.program
    # A module may be installed for the other interpreter alone.
    root = os.getcwd() if words and options.is_module and python else str(run.program_from(options).import_root)
    run_options = [] if options.tf is None else ["--tf", options.tf]
    for name in "python2", "tuning", "tf32", "verbose":
        if getattr(options, name) is not None:
            run_options.append(f"--{name}" if getattr(options, name) else f"--no-{name}")
    for library in options.old_library:
        run_options += ["--old-library", library]
    return Command(["-m", *words] if options.is_module else words, root, python, run_options)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)
