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


def scope_slots_by_optimizer() -> None:
    def get_updates(stock: Any, optimizer: Any, *arguments: Any, **keywords: Any) -> Any:
        is_for_model = tf.get_default_graph().get_name_scope().rpartition("/")[2].startswith("training")
        with tf.name_scope(type(optimizer).__name__) if is_for_model else contextlib.nullcontext():
            return stock(optimizer, *arguments, **keywords)

    for name in "Adadelta Adagrad Adam Adamax Nadam RMSprop SGD TFOptimizer".split():
        patch.wrap(getattr(inner("optimizers.optimizer_v1"), name), "get_updates", get_updates)


def keep_slots_at_the_top() -> None:
    def get_updates(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        with tf.get_default_graph().name_scope(None):
            return stock(*arguments, **keywords)

    patch.wrap(inner("optimizers.legacy.optimizer_v2").OptimizerV2, "get_updates", get_updates)


def leave_out_models_that_data_builds() -> None:
    """Where `fit` or `predict` built a model, they went past its `__call__`, and so past its scope."""

    def set_inputs(stock: Any, model: Any, *arguments: Any, **keywords: Any) -> None:
        scope = tf.get_default_graph().get_name_scope()
        vars(model)["_name_scope"] = lambda: scope and f"{scope}/"
        try:
            stock(model, *arguments, **keywords)
        finally:
            del vars(model)["_name_scope"]

    patch.wrap(inner("engine.training_v1").Model, "_set_inputs", set_inputs)
