"""The rest of the old world: Python 2, and the stdlib, NumPy, SciPy and h5py of the time."""

import atexit
import builtins
import os
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from tf1compat.period import callers, loading, rewriting
from tf1compat.period.libraries import versions
from tf1compat.period.libraries.views import Libraries
from tf1compat.period.python2 import syntax

_python2 = False


def install(*, python2: bool, old_libraries: Iterable[str], old_pins: Iterable[str]) -> Libraries:
    """Prepares the process for old code, and returns the provider for `launch.routing`."""
    global _python2
    _python2 = python2
    callers.add_old_libraries(old_libraries)
    versions.learn(old_pins)
    if python2:
        from tf1compat.period.python2 import runtime
        from tf1compat.period.python2.runtime import printing

        runtime.install()
        printing.prepare_streams()
        atexit.register(printing.end_streams)
    rewriting.install(python2)
    loading.install(python2)
    atexit.register(_keep_runtimes_for_finalizers)
    return Libraries()


def _keep_runtimes_for_finalizers() -> None:
    """Python takes what was added to the builtins away before it calls the last `__del__` methods."""
    runtimes = {name: value for name, value in vars(builtins).items() if name in (rewriting.RUNTIME, syntax.RUNTIME)}
    for module in list(sys.modules.values()):
        if type(module) is ModuleType and isinstance(path := vars(module).get("__file__"), str):
            vars(module).update(runtimes if callers.is_old_file(path) else {})


def as_argument(word: str) -> str:
    """A word of the command line, as `sys.argv` held it."""
    return os.fsencode(word).decode("ascii", "surrogateescape") if _python2 else word


def execute_main(source: bytes, path: str, namespace: dict[str, Any]) -> None:
    exec(loading.compile_source(source, path, _python2), namespace)
