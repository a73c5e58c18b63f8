"""Finds what current TensorFlow has under an old name, private ones included."""

import functools
import importlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import tensorflow
import tensorflow.compat.v1

from tf1compat.backend.heirs import HEIRS, RENAMED

MISSING: Any = object()

# Modules whose classes each have a file of their own today.
_SPLIT_BY_CLASS = {"python.data.ops.dataset_ops": "data/ops/*_op.py"}
# Our topic modules answer for these; today's namesakes belong to another Keras, or are gone.
_NOT_TODAYS = ("contrib.", "examples.", "estimator.", "python.estimator.", "python.keras.", "python.layers.")


def current(name: str) -> Any:
    """Today's object for `tf.<name>`, or MISSING."""
    if name.startswith(_NOT_TODAYS):
        return MISSING
    if name.startswith(("python.", "core.", "tools.")):
        return _private(*name.rsplit(".", 1))
    value: Any = tensorflow.compat.v1
    for part in name.split("."):
        value = getattr(value, part, MISSING)
    return value


def homes(path: str) -> Iterator[ModuleType]:
    """Today's modules that have the members of an old private one."""
    heirs = HEIRS.get(path.removeprefix("python."), "").split()
    return filter(None, map(module, [path, *(f"python.{heir}" for heir in heirs)]))


def _private(path: str, member: str) -> Any:
    if successor := RENAMED.get(f"{path}.{member}".removeprefix("python.")):
        path, member = f"python.{successor}".rsplit(".", 1)
    # Generated ops that were hidden behind an underscore have since lost it.
    is_generated = ".gen_" in path
    members = [member, member[1:]] if member.startswith("_") and (is_generated or path in _SPLIT_BY_CLASS) else [member]
    for home in homes(path):
        for candidate in members:
            value = getattr(home, candidate, MISSING)
            if value is not MISSING:
                return value
    if (is_generated or path in _SPLIT_BY_CLASS) and not member.startswith("__"):
        return next(filter(None, map(_moved(_SPLIT_BY_CLASS.get(path, "ops/gen_*_ops.py")).get, members)), MISSING)
    return MISSING


@functools.cache
def _moved(pattern: str) -> dict[str, Any]:
    """What the modules that match define, by name without a leading underscore."""
    folder = Path(tensorflow.__file__).with_name("python")
    paths = [".".join(file.relative_to(folder.parent).with_suffix("").parts) for file in sorted(folder.glob(pattern))]
    return {
        name.lstrip("_"): value
        for home in filter(None, map(module, paths))
        for name, value in vars(home).items()
        if getattr(value, "__module__", None) == home.__name__
    }


def module(path: str) -> ModuleType | None:
    try:
        found = importlib.import_module(f"tensorflow.{path}")
    except ImportError:
        return None
    # Where today's TensorFlow has no such module, ours stands in `sys.modules`, and would ask here again.
    return None if type(found).__module__.startswith("tf1compat.api") else found


def has_module(path: str) -> bool:
    """Whether today's TensorFlow has a module of its own at this path, which must stay in `sys.modules`."""
    try:
        return importlib.util.find_spec(f"tensorflow.{path}") is not None
    except (ImportError, AttributeError):
        return False


def package_file() -> str:
    return tensorflow.__file__


def package_path() -> list[str]:
    return list(tensorflow.__path__)
