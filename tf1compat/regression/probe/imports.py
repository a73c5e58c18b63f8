"""Calls back when a module has been imported, without importing it."""

import sys

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401


def after_import(name, callback):
    # type: (str, Callable[[Any], None]) -> None
    if name in sys.modules:
        callback(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Finder(name, callback))


class _Finder(object):
    def __init__(self, name, callback):
        # type: (str, Callable[[Any], None]) -> None
        self._name, self._callback, self._is_busy = name, callback, False

    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        if name != self._name or self._is_busy:
            return None
        import importlib.util

        self._is_busy = True
        try:
            spec = importlib.util.find_spec(name)  # type: Any
        finally:
            self._is_busy = False
        if spec is not None and hasattr(spec.loader, "path"):  # Such a loader serves this one file.
            execute = spec.loader.exec_module

            def exec_module(module):
                # type: (Any) -> None
                execute(module)
                self._callback(module)

            spec.loader.exec_module = exec_module
        return spec

    def find_module(self, name, path=None):
        # type: (str, Any) -> Any
        """Python 2's protocol."""
        return self if name == self._name and not self._is_busy else None

    def load_module(self, name):
        # type: (str) -> Any
        self._is_busy = True
        __import__(name)
        self._callback(sys.modules[name])
        return sys.modules[name]
