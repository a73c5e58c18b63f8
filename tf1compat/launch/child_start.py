"""Imported at the start of a Python whose parent runs under `tf1 run`; activates the parent's settings."""

import importlib.machinery
import os
import sys

from tf1compat.launch.activation import activate
from tf1compat.launch.settings import ENVIRONMENT_VARIABLE, Settings
from tf1compat.period import callers


def _is_tf1_itself() -> bool:
    """A nested `tf1` chooses its own settings."""
    if sys.argv[0] == "-m":
        return sys.orig_argv[-len(sys.argv)].removeprefix("-m") == "tf1compat"
    return os.path.basename(sys.argv[0]) in ("tf1", "tf1.exe")


def _take_over_main_script() -> None:
    """Python compiles its script itself, unless the path has an importer, as a zip does: then it asks runpy."""
    import runpy

    from tf1compat.launch import execute_program
    from tf1compat.launch.program import Program

    stock_run, key = runpy._run_module_as_main, os.path.join(os.getcwd(), sys.argv[0])  # type: ignore[attr-defined]

    def run_script(*arguments: object) -> None:
        runpy._run_module_as_main = stock_run  # type: ignore[attr-defined]
        del sys.path_importer_cache[key]
        sys.exit(execute_program.run(Program.locate(sys.argv[0], False, sys.argv[1:])))

    sys.path_importer_cache[key] = importlib.machinery.FileFinder(key)
    runpy._run_module_as_main = run_script  # type: ignore[attr-defined]


if not _is_tf1_itself():
    _settings = Settings.decode(os.environ[ENVIRONMENT_VARIABLE])
    activate(_settings)
    if _settings.python2 and os.path.isfile(sys.argv[0]) and callers.is_old_file(sys.argv[0]):
        _take_over_main_script()
