"""A project's modules that have the name of a standard one, such as `code` or `statistics.py`.

They hid the standard module, which did no harm while nothing needed it. Today's libraries need more, and tf1compat has
loaded some before the program starts. So the program gets its own, and everyone else the standard one.
"""

import contextlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from types import ModuleType

from tf1compat.period import callers

# The old Python had these before it knew the script's folder.
_LOADED_AT_START = {
    *"abc codecs collections contextlib encodings functools importlib io operator os site stat types warnings".split(),
    *sys.builtin_module_names,
}
_STANDARD_FOLDER = os.path.dirname(os.__file__)
_known_path: list[str] = []
_names: set[str] = set()
_set_aside: dict[str, dict[str, ModuleType]] = {}  # For each name that the project's module holds in `sys.modules`.


def has(name: str) -> bool:
    if sys.path != _known_path:
        _known_path[:] = sys.path
        _names.clear()
        _names.update(_set_aside, _found_on_path())
    return name in _names


def _found_on_path() -> Iterator[str]:
    for folder in map(str, sys.path):
        if folder == _STANDARD_FOLDER:
            return
        if _is_projects(folder) and os.access(folder or ".", os.R_OK) and os.path.isdir(folder or "."):
            for name in {entry.removesuffix(".py") for entry in os.listdir(folder or ".")} - _LOADED_AT_START:
                spec = name in sys.stdlib_module_names and importlib.machinery.PathFinder.find_spec(name, [folder])
                if spec and spec.origin:
                    yield name


def _is_projects(folder: str) -> bool:
    file = os.path.abspath(os.path.join(folder, "module.py"))
    return callers.is_old_file(file) and not callers.is_installed_old_file(file)


@contextlib.contextmanager
def chosen(name: str, is_for_program: bool) -> Iterator[None]:
    """For the length of an import. Once imported, the project's stays in `sys.modules`, where pickle looks for it."""
    if is_for_program and name not in _set_aside:
        _set_aside[name] = _take_out(name)
    own = None if is_for_program or name not in _set_aside else _take_out(name)
    if own is not None:
        sys.modules.update(_set_aside.pop(name))
    try:
        if not is_for_program and name not in sys.modules:
            _load_standard(name)
        yield
    finally:
        if own is not None:
            _set_aside[name] = _take_out(name)
            sys.modules.update(own)


def _take_out(name: str) -> dict[str, ModuleType]:
    return {one: sys.modules.pop(one) for one in list(sys.modules) if one.partition(".")[0] == name}


def _load_standard(name: str) -> None:
    spec = importlib.machinery.PathFinder.find_spec(name, [one for one in sys.path if not _is_projects(str(one))])
    if spec is None or spec.loader is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise
