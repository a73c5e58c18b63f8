"""Writes tf1compat/migration/tables/current.tsv, by introspection of the installed TensorFlow and its kin.

    python tools/record_current_api.py

The format is described in tf1compat/migration/current.py.
"""

import ast
import enum
import importlib
import inspect
import os
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TABLE = Path(__file__).resolve().parent.parent / "tf1compat" / "migration" / "tables" / "current.tsv"
V1 = "tf.compat.v1"
# Second copies of the API, and long lists that no old name leads to.
UNLISTED = {"v1", "v2", "raw_ops", "numpy", "dtensor", "ops", "mlir", "tpu_embedding"}
SLIM_MODULES = "evaluation learning losses metrics model_analyzer queues summaries".split()
SLIM_DATA = "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder"


def literal(value: Any) -> str:
    if type(value).__name__ == "DType":
        return f"tf.{value.name}"
    try:
        return repr(value) if ast.literal_eval(repr(value)) == value and len(repr(value)) < 200 else "..."
    except (ValueError, SyntaxError, TypeError):
        return "..."


def parameter_list(value: Any) -> str:
    is_class = inspect.isclass(value)
    if not (is_class or inspect.isroutine(value)) or isinstance(value, enum.EnumMeta):
        return "?"
    try:
        signature = inspect.signature(value.__init__ if is_class else value)
    except (TypeError, ValueError):
        return "?"
    words: list[str] = []
    for parameter in list(signature.parameters.values())[is_class:]:
        if parameter.kind == parameter.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(parameter.kind.name, "")
        default = "" if parameter.default is parameter.empty else f"={literal(parameter.default)}"
        words.append(stars + parameter.name + default)
    return "?" if words and all(word[0] == "*" for word in words) else ", ".join(words)


def walk(prefix: str, module: Any, inside: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Every public name below a module, through the modules whose own names start with `inside`."""
    yield prefix, module
    for member in sorted(dir(module)):
        if member.startswith("_") or member in ("absolute_import", "division", "print_function"):
            continue
        if f"{prefix}.{member}" in ("tf.keras", "tf.python", "tf.core", "tf.compiler", "tf.tools", "tf.security"):
            continue
        try:
            value = getattr(module, member)
            own_name = getattr(value, "__name__", "") if isinstance(value, types.ModuleType) and dir(value) else ""
        except (AttributeError, ImportError):
            continue
        is_new = member not in UNLISTED and member not in prefix.split(".")[2:] and prefix.count(".") < 6
        if own_name.startswith(inside) and is_new:
            yield from walk(f"{prefix}.{member}", value, inside)
        else:
            yield f"{prefix}.{member}", value


def current_names() -> dict[str, Any]:
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    import keras
    import tensorflow as tf
    import tf_slim

    generated = ("tensorflow._api", "tensorflow.compat", "tf_keras.api", "tensorflow.python.platform.flags")
    names = dict(walk(V1, tf.compat.v1, generated))
    names |= walk(f"{V1}.keras", importlib.import_module("tf_keras.api._v1.keras"), generated)
    names |= walk("tf", tf, generated)
    # With legacy Keras off, as TensorFlow 2 is installed, these are Keras 3.
    for name in "losses", "metrics", "optimizers", "initializers":
        names = {key: value for key, value in names.items() if not f"{key}.".startswith(f"tf.{name}.")}
        names |= walk(f"tf.{name}", getattr(keras, name), ("keras.",))
    names |= walk("tf.keras", keras, tuple(f"keras.{name}" for name in dir(keras) if name != "src"))
    names |= walk("tf_slim", tf_slim, ())
    for name in "absl.app", "absl.flags", "absl.logging":
        names |= walk(name, importlib.import_module(name), ())
    for name in [*SLIM_MODULES, *SLIM_DATA.split()]:
        if hasattr(tf_slim, name):
            names |= walk(f"tf_slim.{name}", getattr(tf_slim, name), ())
    return names


def main() -> None:
    names = current_names()
    native: dict[int, str] = {}
    for name in sorted(names, key=lambda name: ("experimental" in name, name.count("."), len(name), name)):
        if name.startswith("tf.") and not name.startswith("tf.compat.v") and callable(names[name]):
            native.setdefault(id(names[name]), name)
    rows = []
    for name, value in sorted(names.items()):
        is_listed = isinstance(value, types.ModuleType) and any(f"{name}.{member}" in names for member in dir(value))
        same = f"tf{name.removeprefix(V1)}"
        twin = (same if names.get(same) is value else native.get(id(value), "")) if name.startswith(f"{V1}.") else ""
        rows.append(f"{name}\t{'module' if is_listed else parameter_list(value)}\t{twin}".rstrip("\t") + "\n")
    draft = TABLE.with_suffix(".new")
    draft.write_text("".join(rows), encoding="utf-8")
    draft.replace(TABLE)


if __name__ == "__main__":
    main()
