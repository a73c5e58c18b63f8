"""Answers old code's imports of `tensorflow` and `keras`."""

import importlib
import importlib.machinery
import sys
from collections.abc import Sequence
from types import ModuleType

from tf1compat.api import old_wheel, runtime
from tf1compat.backend.active import since
from tf1compat.names.table import is_unlisted, table
from tf1compat.releases import Release

_LOST_PACKAGES = ("tensorflow.contrib", "tensorflow.examples", "tensorflow.models")
# Where tf1compat 0.1 kept its classes, such as LSTMStateTuple.
_IN_EARLIER_PICKLES = tuple(f"tf1compat.api.{topic}" for topic in ("contrib", "core", "layers", "rnn"))


def _is_within(name: str, packages: Sequence[str]) -> bool:
    return any(name == package or name.startswith(package + ".") for package in packages)


class TensorFlowProvider:
    def __init__(self, release: Release) -> None:
        self.release = release
        self.roots = ("tensorflow", "tensorflow_core") if since("1.15") else ("tensorflow",)
        self._imported: dict[str, ModuleType] = {}

    def module(self, name: str) -> ModuleType:
        if name not in self._imported:
            runtime.start()
            self._imported[name] = self._import(name)
        return self._imported[name]

    def _import(self, name: str) -> ModuleType:
        from tf1compat.api.views import View, view
        from tf1compat.backend import lookup
        from tf1compat.names.absence import explain_absence

        path = name.partition(".")[2]
        if is_unlisted(path, self.release) and (not old_wheel.has_module(path) or lookup.has_module(path)):
            return importlib.import_module(f"tensorflow.{path}")
        entry = table(self.release).find_module(path) or old_wheel.find_module(path)
        if entry is None:
            found = table(self.release).find(path)
            why = "" if found and found.kind != "private" else explain_absence(path, self.release)
            raise ModuleNotFoundError(f"No module named {name!r}{'. ' * bool(why)}{why}", name=name)
        module = view(entry)
        parent, _, last = name.rpartition(".")
        if path.startswith("python.") and isinstance(above := self.module(parent), View) and not hasattr(above, last):
            setattr(above, last, module)  # A package that was a public module too, such as python.layers.
        if _is_within(name, _LOST_PACKAGES) or (path.startswith("python.") and not lookup.has_module(path)):
            sys.modules.setdefault(name, module)
        return module


class EstimatorProvider:
    """From 1.13 on, programs could import the package of tf.estimator by its own name. It cannot load by itself."""

    roots = ("tensorflow_estimator",)

    def module(self, name: str) -> ModuleType:
        runtime.start()
        importlib.import_module("tf1compat.changes.registry").load("estimator")
        return importlib.import_module(name)


class LostModuleFinder:
    """Serves tf.contrib to whatever imports it, such as an unpickler in a modern library."""

    def __init__(self, provider: TensorFlowProvider) -> None:
        self._provider = provider

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        path = name.partition(".")[2]
        is_lost = name.startswith(_LOST_PACKAGES) and (
            table(self._provider.release).find_module(path) or old_wheel.find_module(path)
        )
        if is_lost or _is_within(name, _IN_EARLIER_PICKLES):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        name = placeholder.__name__
        if name.startswith(_LOST_PACKAGES):
            sys.modules[name] = self._provider.module(name)
        else:
            sys.modules[name] = _topic(name.removeprefix("tf1compat.api."))


def _topic(name: str) -> ModuleType:
    runtime.start()
    return importlib.import_module("tf1compat.changes.registry").load(name)


class KerasProvider:
    """Standalone Keras 2, for old code; modern libraries keep Keras 3."""

    roots = ("keras",)

    def module(self, name: str) -> ModuleType:
        runtime.start()
        return importlib.import_module("tf1compat.api.standalone_keras").module(name)
