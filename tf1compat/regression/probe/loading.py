"""Imports the probe's own modules. It is run by its path, so it imports none of them itself."""

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def load(name, folder):
    # type: (str, str) -> Any
    """Imports the folder without its parents, which need a newer Python, and leaves no bytecode in it."""
    import sys  # Here, because Python 2 empties the globals of a file that `runpy` has run.

    sys.modules.setdefault("tf1compat_probe", type(sys)("tf1compat_probe")).__path__ = [folder]
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        __import__("tf1compat_probe." + name)
    finally:
        sys.dont_write_bytecode = before
    return sys.modules["tf1compat_probe." + name]
