"""Repairs to the old libraries that `tf1 install` fetched, where the world around them has changed.

Each is made when its module has been imported. The library's files stay as they were published.
"""

import contextlib
import importlib.machinery
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from tf1compat.backend import patch
from tf1compat.period.callers import is_installed_old_file

Repair = Callable[[Any], None]
_repairs: dict[str, Repair] = {}


def _after_import(name: str) -> Callable[[Repair], Repair]:
    return lambda repair: _repairs.setdefault(name, repair)


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name in _repairs else None
        if spec and spec.origin and is_installed_old_file(spec.origin):
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None


class _Loader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _repairs[self.name](module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())


@contextlib.contextmanager
def hidden_from_tensorflow() -> Iterator[None]:
    """As it loads, today's TensorFlow tries these, and old ones would import it in turn before it is ready."""
    specs = {name: importlib.machinery.PathFinder.find_spec(name) for name in ("tensorboard", "keras")}
    old = [name for name, spec in specs.items() if spec and is_installed_old_file(spec.origin or "")]
    hidden = {name: module for name, module in list(sys.modules.items()) if name.partition(".")[0] in old}
    sys.modules.update(dict.fromkeys([*old, *hidden]))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in old:
            del sys.modules[name]
        sys.modules.update(hidden)


@_after_import("keras.utils.io_utils")
def _read_lists_of_names(module: Any) -> None:
    """Keras 2.2 asks whether such a list is empty, which NumPy no longer says of an array."""

    def read(stock: Any, group: Any, name: Any) -> Any:
        value = stock(group, name)
        is_array = type(value).__name__ == "ndarray"
        return (
            value.tolist()
            if is_array and (value.dtype.kind == "O" or value.shape == (0,) and "names" in name)
            else value
        )

    if hasattr(module, "H5Dict"):
        patch.wrap(module.H5Dict, "__getitem__", read)


@_after_import("librosa.cache")
def _name_the_folder_of_a_cache(module: Any) -> None:
    """Before 0.7, librosa read it by the name that joblib then had for it."""
    patch.assign(sys.modules["joblib"].Memory, "cachedir", property(lambda memory: memory.location))


@_after_import("theano.configparser")
def _do_without_a_compiler(module: Any) -> None:
    """Theano's C does not compile for today's Python. Each of its ops has a slower form in NumPy."""
    for flag in "cxx", "blas.ldflags":
        module.THEANO_FLAGS_DICT.setdefault(flag, "")
