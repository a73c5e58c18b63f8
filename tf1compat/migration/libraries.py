"""What becomes of a file's imports other than TensorFlow."""

import functools
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator

from tf1compat.migration.findings import Finding, Kind
from tf1compat.names.usage import Use
from tf1compat.period.libraries import table
from tf1compat.project.sources import Sources

_SERVED = ("tensorflow", "tensorflow_core", "keras", "__main__")


class Libraries:
    def __init__(self, sources: Sources, files: Iterable[str]) -> None:
        self._sources = sources
        # A module anywhere in the project may be on the path when it runs.
        self._own_modules = {os.path.basename(file).partition(".")[0] for file in files}
        self._own_modules |= {os.path.basename(folder) for folder in set(map(os.path.dirname, files))}
        self._is_installed = functools.cache(_is_installed)

    def findings(self, path: str, python2: bool, is_port: bool) -> Iterator[tuple[Use, Finding]]:
        for use in self._sources.usage(path).uses:
            top = use.name.partition(".")[0]
            if use.guard or top in ("", "*", *_SERVED) or self._is_own(top, path):
                continue
            moved = _moved(use.name, python2)
            if moved and is_port and moved[1].today != "=":
                yield use, Finding(Kind.CHANGE, moved[0], f"It is gone. Use {moved[1].today}.", blocks=True)
            elif use.is_import and not self._is_installed(top) and top not in table.rows(python2):
                yield use, Finding(Kind.NOT_INSTALLED, top, "It is neither installed nor in the project.")

    def _is_own(self, top: str, path: str) -> bool:
        if self._is_installed(top):
            return top in self._own_modules and bool(self._sources.locate(top, path))
        roots = self._sources.own_roots(os.path.dirname(path))
        return top in self._own_modules or any(os.path.isdir(os.path.join(root, top)) for root in roots)


def _moved(name: str, python2: bool) -> tuple[str, table.Row] | None:
    """The longest start of a dotted name that `tf1 run` stands in for."""
    starts = (name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1))
    return next(((start, table.rows(python2)[start]) for start in starts if start in table.rows(python2)), None)


def _is_installed(top: str) -> bool:
    try:
        return top in sys.stdlib_module_names or importlib.util.find_spec(top) is not None
    except (ImportError, ValueError):
        return False
