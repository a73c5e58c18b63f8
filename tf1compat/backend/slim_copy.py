"""Loads a private copy of tf-slim's modules whose imports of TensorFlow are answered by the caller.

tf-slim is tf.contrib.slim as of 1.15, but it reaches for private names that have moved since. Repairing them in
TensorFlow or in the installed tf-slim would change what modern code sees; the copy touches neither.
"""

import builtins
import importlib.machinery
import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from tf1compat.backend import lookup
from tf1compat.backend.requirements import REMEDY
from tf1compat.errors import Error


class _StandIn:
    """A module whose members are asked for once each."""

    def __init__(self, member: Callable[[str], Any]) -> None:
        self.__member = member

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        value = self.__member(name)
        setattr(self, name, value)
        return value


class SlimCopy:
    """`tensorflow_member(path, name)` answers for TensorFlow's module `path`; `adapt` may alter each loaded module."""

    def __init__(self, tensorflow_member: Callable[[str, str], Any], adapt: Callable[[str, ModuleType], None]) -> None:
        spec = importlib.util.find_spec("tf_slim")
        if spec is None or spec.origin is None:
            raise Error(f"tf.contrib needs the package tf-slim, which is not installed: {REMEDY}")
        self._folder = os.path.dirname(spec.origin)
        self._tensorflow_member, self._adapt = tensorflow_member, adapt
        self._builtins = {**vars(builtins), "__import__": self._import}
        self._modules: dict[str, Any] = {}
        self._stand_ins: dict[str, _StandIn] = {}
        self._loading = threading.RLock()

    def replace(self, name: str, module: Any) -> None:
        self._modules[name] = module

    def module(self, name: str) -> Any:
        """`tf_slim.<name>`. Packages are not run, so that only the modules in use are loaded."""
        with self._loading:
            if name not in self._modules:
                path = os.path.join(self._folder, *name.split("."))
                if os.path.isdir(path):
                    self._modules[name] = _StandIn(lambda member: self._package_member(name, member))
                else:
                    self._modules[name] = self._load(name, f"{path}.py")
            return self._modules[name]

    def _package_member(self, package: str, member: str) -> Any:
        name = f"{package}.{member}".lstrip(".")
        path = os.path.join(self._folder, *name.split("."))
        if os.path.isdir(path) or os.path.isfile(f"{path}.py"):
            return self.module(name)
        return getattr(self.module("layers.layers"), member)

    def _load(self, name: str, path: str) -> ModuleType:
        # Under tf_slim's name, so that AutoGraph and warning filters treat it as they treat tf-slim.
        module = ModuleType(f"tf_slim._tf1compat_{name.replace('.', '_')}")
        vars(module).update(__file__=path, __builtins__=self._builtins)
        code = importlib.machinery.SourceFileLoader(module.__name__, path).get_code(module.__name__)
        assert code is not None
        exec(code, vars(module))
        sys.modules[module.__name__] = module
        self._adapt(name, module)
        return module

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> Any:
        root, _, path = name.partition(".")
        # C code imports through the builtins of the running frame too, with a list, and wants the real thing.
        if isinstance(fromlist, list) or root not in ("tensorflow", "tf_slim"):
            return builtins.__import__(name, globals, locals, fromlist, level)
        path = path if fromlist else ""
        return self.module(path) if root == "tf_slim" else self._stand_in(path)

    def _stand_in(self, path: str) -> _StandIn:
        def member(name: str) -> Any:
            folder = os.path.join(os.path.dirname(lookup.package_file()), *path.split("."))
            if path == "compat" or (path != "compat.v1" and os.path.isdir(folder)):
                return self._stand_in(f"{path}.{name}".lstrip("."))
            return self._tensorflow_member(path, name)

        return self._stand_ins.setdefault(path, _StandIn(member))
