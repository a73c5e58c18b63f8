"""The layers and initializers of Keras that computed something else."""

import functools
from typing import Any

from tf1compat.backend import patch
from tf1compat.changes.keras import age
from tf1compat.changes.keras.modules import inner, public


def _bidirectional(stock: Any, wrapper: Any, *arguments: Any, **keywords: Any) -> None:
    """A masked step repeated the last output, as it does in one direction. In 1.13, even a last one gave zeros."""
    stock(wrapper, *arguments, **keywords)
    for layer in (wrapper.forward_layer, wrapper.backward_layer) if age.before("1.14") else ():
        layer.zero_output_for_mask = not age.before("1.13")


def _dropout_masks(stock: Any, generator: Any, *arguments: Any, **keywords: Any) -> Any:
    """Each took its seed from NumPy's generator, as the backend's `dropout` still does."""
    return stock(inner("backend"), *arguments, **keywords)


@functools.cache
def recur_as_before() -> None:
    patch.wrap(inner("layers.rnn.dropout_rnn_cell_mixin"), "_generate_dropout_mask", _dropout_masks)
    patch.wrap(public("layers.Bidirectional"), "__init__", _bidirectional)


def normalize_unfused() -> None:
    """The fused kernel corrects the variance for the size of the batch, before it goes into the moving average."""

    def create(stock: Any, layer: Any, *arguments: Any, **keywords: Any) -> None:
        stock(layer, *arguments, **{"fused": False} | keywords)

    patch.wrap(public("layers.BatchNormalization"), "__init__", create)


def draw_widely() -> None:
    """The initializers were TensorFlow's own, with its defaults, so that embeddings began between 0 and 1."""

    def create(defaults: dict[str, float], stock: Any, initializer: Any, *arguments: Any, **keywords: Any) -> None:
        missing = {} if age.is_standalone else dict(list(defaults.items())[len(arguments) :])
        stock(initializer, *arguments, **missing | keywords)

    normal = {"mean": 0.0, "stddev": 1.0}
    kinds = {"RandomUniform": {"minval": 0.0, "maxval": 1.0}, "RandomNormal": normal, "TruncatedNormal": normal}
    for name, defaults in kinds.items():
        patch.wrap(public(f"initializers.{name}"), "__init__", functools.partial(create, defaults))
