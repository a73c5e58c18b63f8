"""Loads the rarely used namespaces of today's TensorFlow on first use. Together they are a quarter of its import."""

import importlib.machinery
import sys
import threading
from collections.abc import Sequence
from types import ModuleType
from typing import Any

_API = "tensorflow._api.v2."
# Importing these registers gradients, conversions and collections, which a graph may need without naming them.
_ALWAYS_LOADED = {"compat", "compat.v1"} | {
    f"compat.v1.{name}" for name in "data image losses math nn ragged random sparse summary train".split()
}
_loading = threading.RLock()


class _DeferringLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Unlike importlib's LazyLoader, it stays asleep when the import system reads `__spec__`."""
        members = vars(module)

        def load() -> None:
            with _loading:
                if members.pop("__dir__", None):
                    super(_DeferringLoader, self).exec_module(module)
                    del members["__getattr__"]

        def find(name: str) -> Any:
            if name == "__all__" or not name.startswith("__") or name in ("__operators__", "__internal__"):
                load()
            try:
                return members[name]
            except KeyError:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}") from None

        def names() -> list[str]:
            load()
            return list(members)

        members.update(__getattr__=find, __dir__=names)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> Any:
        if not name.startswith(_API) or name.removeprefix(_API) in _ALWAYS_LOADED:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is not None and spec.origin is not None:
            spec.loader = _DeferringLoader(name, spec.origin)
        return spec


def install() -> None:
    if "tensorflow" not in sys.modules:
        sys.meta_path.insert(0, _Finder())
