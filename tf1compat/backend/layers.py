"""The private parts of TensorFlow and Keras that tf.layers needs."""

import collections
import sys
import weakref
from collections.abc import Callable
from typing import Any

from tensorflow.python.framework import ops
from tensorflow.python.framework.smart_cond import smart_case, smart_cond, smart_constant_value
from tensorflow.python.ops.nn_ops import Convolution
from tensorflow.python.ops.variables import PartitionedVariable

from tf1compat.backend import patch

__all__ = ["Convolution", "PartitionedVariable", "smart_case", "smart_cond", "smart_constant_value"]

_name_counts: weakref.WeakKeyDictionary[ops.Graph, dict[tuple[str, str], int]] = weakref.WeakKeyDictionary()


def numbered_name(base: str) -> str:
    counts = _name_counts.setdefault(ops.get_default_graph(), collections.defaultdict(int))
    counts["", base] += 1
    return f"{base}_{counts['', base]}"


def share_name_counts_with_keras() -> None:
    """tf.layers and tf.keras numbered their layers together."""
    from tf_keras.src import backend

    _name_counts.update(backend.PER_GRAPH_OBJECT_NAME_UIDS)
    patch.assign(backend, "PER_GRAPH_OBJECT_NAME_UIDS", _name_counts)


def track(owner: Any, part: Any, name: str) -> None:
    """Lets tf.train.Checkpoint save a variable or layer with its owner, and restore it if a restore is waiting."""
    if hasattr(part, "_trackable_children") and hasattr(owner, "_track_trackable"):
        owner._track_trackable(part, name, overwrite=True)


def let_keras_initialize(variable: Any) -> None:
    """Keras initializes the variables that it was told of, such as those of a cell inside its RNN layer."""
    if keras_backend := sys.modules.get("tf_keras.src.backend"):
        keras_backend.track_variable(variable)


def as_keras_layer(layer: Any, call: Callable[..., Any]) -> Any:
    """A Keras layer that stands for `layer` in a functional model, and owns its weights, updates and losses."""
    from tf_keras.src.engine import base_layer

    class Adapter(base_layer.Layer):
        def call(self, inputs: Any, *arguments: Any, **keywords: Any) -> Any:
            updates, losses = len(layer.updates), len(layer._losses)
            outputs = call(inputs, *arguments, **keywords)
            self.add_update(layer.updates[updates:])
            self.add_loss(layer._losses[losses:])
            return outputs

    adapter = Adapter(name=layer.name, trainable=layer.trainable, autocast=False)
    adapter.layer = layer
    return adapter
