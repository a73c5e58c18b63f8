"""`tf1 run`, and the options that other commands share with it."""

import argparse

from tf1compat.backend.requirements import require_supported_install
from tf1compat.errors import Error
from tf1compat.launch import activation, execute_program
from tf1compat.launch.choice import choose_settings
from tf1compat.launch.program import Program
from tf1compat.launch.settings import Settings

EXAMPLES = """examples:
  tf1 run train.py --batch_size 32
  tf1 run --tf 0.12 --python2 -m package.train"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "tf1 run [options] (SCRIPT | -m MODULE) [ARGS...]"
    parser.description = "Run a TensorFlow 0.12 or 1.x program unchanged. Everything after it belongs to it."
    parser.epilog = EXAMPLES
    add_run_options(parser)


def execute(options: argparse.Namespace) -> int:
    program = program_from(options)
    settings = settings_from(options, program)
    require_supported_install()
    activation.activate(settings)
    return execute_program.run(program)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that say which program to run and in which release. Add your own options first."""
    parser.add_argument("--tf", metavar="VERSION", help="the TensorFlow it was written for, 0.8 to 1.15 (inferred)")
    parser.add_argument(
        "--python2", action=argparse.BooleanOptionalAction, help="whether the project is Python 2 (inferred)"
    )
    parser.add_argument(
        "--old-library",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="an installed package that should get the old TensorFlow too; may be repeated",
    )
    parser.add_argument(
        "--tuning", action=argparse.BooleanOptionalAction, help="the speed-ups of tf1compat (on by default)"
    )
    parser.add_argument(
        "--tf32", action=argparse.BooleanOptionalAction, help="let a GPU round float32 products (off by default)"
    )
    parser.add_argument("--verbose", action="store_true", default=None, help="show TensorFlow's own log messages")
    parser.add_argument("-m", dest="is_module", action="store_true", help="the program is a module, as in python -m")
    parser.add_argument("program", nargs=argparse.REMAINDER, metavar="SCRIPT [ARGS...]", help="what to run")


def program_from(options: argparse.Namespace) -> Program:
    words = options.program[1:] if options.program[:1] == ["--"] else options.program
    if not words:
        raise Error("nothing to run: give a script, or -m and a module")
    return Program.locate(words[0], options.is_module, words[1:])


def settings_from(options: argparse.Namespace, program: Program) -> Settings:
    """Completes the options from pyproject.toml and the code, and says on stderr what was inferred."""
    return choose_settings(
        program,
        tf=options.tf,
        python2=options.python2,
        verbose=options.verbose,
        tuning=options.tuning,
        tf32=options.tf32,
        old_libraries=options.old_library,
    )
