"""What to run: a script, a notebook, a folder or zip with a `__main__.py`, standard input, or a module."""

import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tf1compat.errors import Error
from tf1compat.launch.installed import import_folders

STANDARD_INPUT = "-"


class Program(NamedTuple):
    target: str
    is_module: bool
    arguments: tuple[str, ...]
    source: Path | None  # The file that runs first, where that is known without running anything.

    @property
    def import_root(self) -> Path:
        """The folder that python would put first on `sys.path`."""
        if self.is_module or self.target == STANDARD_INPUT:
            return Path.cwd()
        resolved = Path(self.target).resolve()
        return resolved if resolved.is_dir() else resolved.parent

    @property
    def is_notebook(self) -> bool:
        return not self.is_module and self.target.lower().endswith(".ipynb")

    @classmethod
    def locate(cls, target: str, is_module: bool, arguments: Sequence[str]) -> "Program":
        source = _module_source(target) if is_module else _script_source(target)
        return cls(target, is_module, tuple(arguments), source)


def _script_source(target: str) -> Path | None:
    if target == STANDARD_INPUT:
        return None
    path = Path(target)
    if path.is_dir():
        path /= "__main__.py"
    try:
        path.stat()
    except OSError as error:
        raise Error(f"can't open file {str(path)!r}: {error.strerror}") from None
    if not os.access(path, os.R_OK):
        raise Error(f"can't open file {str(path)!r}: Permission denied")
    # A pipe can be read only once, and that read belongs to the run.
    return path.resolve() if path.is_file() else None


def _module_source(name: str) -> Path | None:
    """Finds a module without importing its packages, which must not run before activation."""
    search = [os.getcwd(), *import_folders(Path.cwd()), *sys.path]
    for depth, part in enumerate([*name.split("."), "__main__"]):
        spec = importlib.machinery.PathFinder.find_spec(part, search) if part else None
        if spec is None:
            # Other finders, such as those of editable installs, may still know it.
            if depth == 0 and not (part and importlib.util.find_spec(part)):
                raise Error(f"no module named {name!r} in {os.getcwd()} or on Python's path")
            return None
        if spec.submodule_search_locations is None:
            return Path(spec.origin) if spec.origin else None
        search = list(getattr(spec.submodule_search_locations, "_path", spec.submodule_search_locations))
    return None
