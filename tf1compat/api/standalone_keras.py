"""`import keras` for old code where `tf1 install` has not fetched the real one: Keras 2.2, on tf-keras."""

import importlib.machinery
from types import ModuleType
from typing import Any

from tf1compat.api.views import view
from tf1compat.changes.keras import habits, modules
from tf1compat.names.table import ROOT

_LACKING = "tf1compat's stand-in for Keras 2 does not provide it; `tf1 install` installs the real one"
_VERSION = "2.2.4"
_MOVED = set(modules.HEIRS) | {
    f"layers.{name}"
    for name in "advanced_activations convolutional convolutional_recurrent core cudnn_recurrent embeddings local "
    "noise normalization pooling recurrent wrappers".split()
}
_modules: dict[str, ModuleType] = {}

habits.restore_removed_members()
habits.behave_as_standalone()
modules.extras["backend.tf"] = view(ROOT)


def _exists(path: str) -> bool:
    return path in _MOVED or isinstance(modules.public(path), ModuleType) or modules.inner(path) is not None


class _Module(ModuleType):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__path__, self.__spec__ = [], importlib.machinery.ModuleSpec(name, None, is_package=True)
        self.__version__, self.__file__ = _VERSION, modules.public("").__file__

    def __getattr__(self, member: str) -> Any:
        path = self.__name__.partition(".")[2]
        if member == "__all__":
            names = dir(modules.public(path) or modules.public(path.partition(".")[0]) or modules.inner(path))
            return [name for name in names if not name.startswith("_") and hasattr(self, name)]
        value = None if member.startswith("__") else getattr(modules.Members(path, is_early=True), member, None)
        if (
            (value is None or isinstance(value, ModuleType))
            and member != "tf"
            and _exists(f"{path}.{member}".lstrip("."))
        ):
            value = module(f"{self.__name__}.{member}")
        if value is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {member!r}: {_LACKING}")
        setattr(self, member, value)
        return value


def module(name: str) -> ModuleType:
    if name not in _modules:
        if not _exists(name.partition(".")[2]):
            raise ModuleNotFoundError(f"No module named {name!r}: {_LACKING}", name=name)
        _modules[name] = _Module(name)
    return _modules[name]
