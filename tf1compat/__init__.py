"""Run TensorFlow 0.12 and 1.x code unchanged on current TensorFlow.

The names in `__all__` and the `tf1` command are the public interface. Every submodule is private.
"""

__version__ = "0.1.0"
__all__ = ["Error", "Recorder", "Recording", "activate", "compare", "load_checkpoint", "optimizer_slots"]

import importlib
from typing import TYPE_CHECKING

from tf1compat.errors import Error

if TYPE_CHECKING:
    from tf1compat.regression.checkpoints import load_checkpoint, optimizer_slots
    from tf1compat.regression.comparison import compare
    from tf1compat.regression.native import Recorder
    from tf1compat.regression.store.recording import Recording

# They need NumPy, which a script must be the first to import.
_LOADED_ON_USE = {"Recorder": "native", "Recording": "store.recording", "compare": "comparison"}
_LOADED_ON_USE |= {"load_checkpoint": "checkpoints", "optimizer_slots": "checkpoints"}


def __getattr__(name: str) -> object:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"tf1compat.regression.{_LOADED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def activate(
    tf: str | None = None,
    *,
    python2: bool | None = None,
    verbose: bool | None = None,
) -> None:
    """Makes `import tensorflow` in your own code, and in its child processes, give an old release.

    `tf` is a version from "0.8" to "1.15". Whatever is left out comes from `[tool.tf1compat]` of the
    nearest pyproject.toml, or else is inferred from the code in the current folder. Call it before your
    code imports TensorFlow. A process has one release: asking for another later raises `Error`.
    """
    from tf1compat.launch.activation import activate_here

    activate_here(tf, python2, verbose)
