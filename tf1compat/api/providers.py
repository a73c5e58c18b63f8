"""Answers old code's imports of `tensorflow` and `keras`."""

import importlib
import importlib.machinery
import sys
from collections.abc import Sequence
from types import ModuleType

from tf1compat.api import runtime
from tf1compat.eras import Era
from tf1compat.names.table import table

_LOST_PACKAGES = ("tensorflow.contrib", "tensorflow.examples")
# Packages of 1.15 that the tables do not list and that are still in their place.
_STILL_IN_PLACE = ("compat.v2", "compiler", "lite.python", "tools") + tuple(
    f"python.{name}" for name in "autograph compat compiler distribute grappler module tf2 tpu".split()
)


def _is_within(name: str, packages: Sequence[str]) -> bool:
    return any(name == package or name.startswith(package + ".") for package in packages)


class TensorFlowProvider:
    def __init__(self, era: Era) -> None:
        self.era = era
        self.roots = ("tensorflow", "tensorflow_core") if era == Era.V1_15 else ("tensorflow",)
        self._imported: dict[str, ModuleType] = {}

    def module(self, name: str) -> ModuleType:
        if name not in self._imported:
            runtime.start()
            self._imported[name] = self._import(name)
        return self._imported[name]

    def _import(self, name: str) -> ModuleType:
        from tf1compat.api.views import view
        from tf1compat.backend import lookup
        from tf1compat.names.absence import explain_absence

        path = name.partition(".")[2]
        if self.era == Era.V1_15 and _is_within(path, _STILL_IN_PLACE):
            return importlib.import_module(f"tensorflow.{path}")
        entry = table(self.era).find_module(path)
        if entry is None:
            found = table(self.era).find(path)
            why = "" if found and found.kind != "private" else explain_absence(path, self.era)
            raise ModuleNotFoundError(f"No module named {name!r}{'. ' * bool(why)}{why}", name=name)
        module = view(entry)
        if _is_within(name, _LOST_PACKAGES) or (path.startswith("python.") and not lookup.has_module(path)):
            sys.modules.setdefault(name, module)
        return module


class LostModuleFinder:
    """Serves tf.contrib to whatever imports it, such as an unpickler in a modern library."""

    def __init__(self, provider: TensorFlowProvider) -> None:
        self._provider = provider

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name.startswith(_LOST_PACKAGES) and table(self._provider.era).find_module(name.partition(".")[2]):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        sys.modules[placeholder.__name__] = self._provider.module(placeholder.__name__)


class KerasProvider:
    """Standalone Keras 2, for old code; modern libraries keep Keras 3."""

    roots = ("keras",)

    def module(self, name: str) -> ModuleType:
        runtime.start()
        return importlib.import_module("tf1compat.api.keras.standalone").module(name)
