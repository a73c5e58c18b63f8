"""Runs a program in this process exactly as the python command would."""

import atexit
import builtins
import importlib.machinery
import os
import pkgutil
import runpy
import signal
import sys
from types import ModuleType

from tf1compat import period
from tf1compat.errors import Error
from tf1compat.launch import activation, installed, notebooks
from tf1compat.launch.program import STANDARD_INPUT, Program
from tf1compat.launch.tracebacks import hide_runner_frames


def run(program: Program) -> int:
    """Returns 0, or 1 after printing an uncaught exception. SystemExit passes through."""
    main = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __annotations__={})
    # Ours stays referenced: its frame is still running.
    _launcher_modules.append(sys.modules["__main__"])
    sys.modules["__main__"] = main
    sys.argv[:] = map(period.as_argument, [program.target, *program.arguments])
    # Registered first, so that it runs after the script's own exit handlers.
    interrupted: list[bool] = []
    atexit.register(lambda: _die_of_interrupt() if interrupted else None)
    try:
        _run_in(main, program)
    except (SystemExit, Error):
        raise
    except BaseException as error:
        hide_runner_frames(error)
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        sys.excepthook(type(error), error, error.__traceback__)
        installed.suggest_install(error, activation.active())
        if isinstance(error, KeyboardInterrupt):
            interrupted.append(True)
            return 128 + signal.SIGINT
        return 1
    return 0


_launcher_modules: list[ModuleType] = []


def _run_in(main: ModuleType, program: Program) -> None:
    run_module = runpy._run_module_as_main  # type: ignore[attr-defined]  # What python itself calls for -m.
    if program.is_module:
        _put_first_on_path(os.getcwd())
        sys.argv[0] = "-m"
        run_module(program.target)
    elif program.target == STANDARD_INPUT:
        _put_first_on_path("")
        main.__file__ = "<stdin>"
        period.execute_main(sys.stdin.buffer.read(), "<stdin>", vars(main))
    elif program.is_notebook:
        notebooks.run(program.target, vars(main))
    elif pkgutil.get_importer(program.target) is not None:
        _put_first_on_path(os.path.abspath(program.target))
        run_module("__main__", alter_argv=False)
    else:
        path = os.path.join(os.getcwd(), program.target)
        _put_first_on_path(str(program.import_root))
        vars(main).update(
            __file__=path, __cached__=None, __loader__=importlib.machinery.SourceFileLoader("__main__", path)
        )
        with open(path, "rb") as script:
            source = script.read()
        period.execute_main(source, path, vars(main))


def _put_first_on_path(folder: str) -> None:
    if not sys.flags.safe_path:
        sys.path[0] = folder


def _die_of_interrupt() -> None:
    """A shell stops its loop only if the child died of the signal."""
    sys.stdout.flush()
    sys.stderr.flush()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.kill(os.getpid(), signal.SIGINT)
