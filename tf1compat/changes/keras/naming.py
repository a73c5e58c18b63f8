"""The names that tf.keras gave to its variables, by which a Saver finds them in a checkpoint."""

import contextlib
import functools
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.keras import age
from tf1compat.changes.keras.modules import inner, public


class _WithoutScopes:
    """Stands for the backend."""

    def __getattr__(self, name: str) -> Any:
        return getattr(inner("backend"), name)

    def name_scope(self, name: str) -> Any:
        return contextlib.nullcontext()


@functools.cache
def leave_out_cells() -> None:
    for module in "base_rnn", "stacked_rnn_cells":
        patch.assign(inner(f"layers.rnn.{module}"), "backend", _WithoutScopes())


def number_scopes_apart() -> None:
    """The first layer of a kind was `dense_1`, but its variables were in `dense`, as those of tf.layers are."""

    def set_name(stock: Any, layer: Any, name: Any, *arguments: Any, **keywords: Any) -> None:
        stock(layer, name, *arguments, **keywords)
        if not (name or age.is_standalone or isinstance(layer, public("Model"))):
            layer._tf1compat_kind = layer.name.rpartition("_")[0]

    def name_scope(stock: Any, layer: Any) -> str:
        if kind := vars(layer).pop("_tf1compat_kind", None):
            with tf.variable_scope(None, kind, auxiliary_name_scope=False) as scope:
                return f"{scope.name}/"
        return stock(layer)

    patch.wrap(inner("engine.base_layer_v1").Layer, "_init_set_name", set_name)
    patch.wrap(inner("engine.base_layer_v1").Layer, "_name_scope", name_scope)


def mark_batch_norms() -> None:
    """For one release, the class was called BatchNormalizationV1."""

    def create(stock: Any, layer: Any, *arguments: Any, **keywords: Any) -> None:
        if type(layer) is kind and not (keywords.get("name") or age.is_standalone):
            keywords["name"] = inner("backend").unique_object_name("batch_normalization_v1", zero_based=True)
        stock(layer, *arguments, **keywords)

    kind = public("layers.BatchNormalization")
    patch.wrap(kind, "__init__", create)
