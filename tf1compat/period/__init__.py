"""The rest of the old world: Python 2, and the stdlib, NumPy, SciPy and h5py of the time."""

import atexit
import os
from collections.abc import Iterable
from typing import Any

from tf1compat.period import callers, loading, rewriting
from tf1compat.period.libraries import versions
from tf1compat.period.libraries.views import Libraries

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
    return Libraries()


def as_argument(word: str) -> str:
    """A word of the command line, as `sys.argv` held it."""
    return os.fsencode(word).decode("ascii", "surrogateescape") if _python2 else word


def execute_main(source: bytes, path: str, namespace: dict[str, Any]) -> None:
    exec(loading.compile_source(source, path, _python2), namespace)
