"""The imp module, which Python 3.12 removed."""

import importlib.machinery
import importlib.util
import os
import sys
from importlib import reload
from types import ModuleType
from typing import Any

__all__ = ["find_module", "get_suffixes", "load_module", "load_source", "new_module", "reload"]
PY_SOURCE, PY_COMPILED, C_EXTENSION, PKG_DIRECTORY, C_BUILTIN = 1, 2, 3, 5, 6
new_module = ModuleType


def get_suffixes() -> list[tuple[str, str, int]]:
    extensions = [(suffix, "rb", C_EXTENSION) for suffix in importlib.machinery.EXTENSION_SUFFIXES]
    return [*extensions, (".py", "r", PY_SOURCE), (".pyc", "rb", PY_COMPILED)]


def _execute(name: str, path: str, loader: Any) -> ModuleType:
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=loader)
    was_loaded = name in sys.modules
    module = sys.modules.setdefault(name, importlib.util.module_from_spec(spec))
    module.__file__ = path
    try:
        spec.loader.exec_module(module)
    except BaseException:
        if not was_loaded:
            del sys.modules[name]
        raise
    return sys.modules[name]


def load_source(name: str, pathname: str, file: Any = None) -> ModuleType:
    return _execute(name, pathname, importlib.machinery.SourceFileLoader(name, pathname))


def find_module(name: str, path: Any = None) -> tuple[Any, str | None, tuple[str, str, int]]:
    if path is None and name in sys.builtin_module_names:
        return None, None, ("", "", C_BUILTIN)
    for folder in sys.path if path is None else path:
        stem = os.path.join(folder, name)
        if os.path.isfile(os.path.join(stem, "__init__.py")):
            return None, stem, ("", "", PKG_DIRECTORY)
        for suffix, mode, kind in get_suffixes():
            if os.path.isfile(stem + suffix):
                return open(stem + suffix, mode), stem + suffix, (suffix, mode, kind)
    raise ImportError(f"No module named {name!r}", name=name)


def load_module(name: str, file: Any, filename: str, details: tuple[str, str, int]) -> ModuleType:
    kind = details[2]
    if kind == C_BUILTIN:
        return importlib.import_module(name)
    if kind == PY_SOURCE:
        return load_source(name, filename)
    return _execute(name, os.path.join(filename, "__init__.py") if kind == PKG_DIRECTORY else filename, None)
