"""The layers and initializers of Keras that computed something else."""

import functools
from typing import Any

from tf1compat.backend import patch
from tf1compat.changes.keras import age
from tf1compat.changes.keras.modules import public


def _bidirectional(stock: Any, wrapper: Any, *arguments: Any, **keywords: Any) -> None:
    """A masked step repeated the last output, as it does in one direction."""
    stock(wrapper, *arguments, **keywords)
    if age.before("1.13"):
        wrapper.forward_layer.zero_output_for_mask = wrapper.backward_layer.zero_output_for_mask = False


@functools.cache
def repeat_masked_outputs() -> None:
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
