"""The functions of tf.layers: each makes a layer and calls it once. The name table supplies their signatures."""

from collections.abc import Callable
from typing import Any

from tf1compat.changes.layers import convolutional, core, normalization, pooling
from tf1compat.changes.layers.base import Layer
from tf1compat.changes.registry import provides


def _apply(layer_class: type[Layer], inputs: Any, *arguments: Any, **options: Any) -> Any:
    call_options = {"training": options.pop("training")} if "training" in options else {}
    if issubclass(layer_class, core.Weighted):
        options.update(_scope=options.get("name"), _reuse=options.pop("reuse", None))
    return layer_class(*arguments, **options)(inputs, **call_options)


def _convolution(layer_class: type[Layer]) -> Callable[..., Any]:
    return lambda inputs, filters, kernel_size, **options: _apply(layer_class, inputs, filters, kernel_size, **options)


def _pooling(layer_class: type[Layer]) -> Callable[..., Any]:
    return lambda inputs, pool_size, strides, **options: _apply(layer_class, inputs, pool_size, strides, **options)


@provides("layers.dense")
def dense(inputs: Any, units: Any, **options: Any) -> Any:
    return _apply(core.Dense, inputs, units, **options)


@provides("layers.dropout")
def dropout(inputs: Any, rate: Any = 0.5, **options: Any) -> Any:
    return _apply(core.Dropout, inputs, rate, **options)


@provides("layers.flatten")
def flatten(inputs: Any, **options: Any) -> Any:
    return _apply(core.Flatten, inputs, **options)


@provides("layers.batch_normalization")
def batch_normalization(inputs: Any, **options: Any) -> Any:
    return _apply(normalization.BatchNormalization, inputs, **options)


for _rank in 1, 2, 3:
    for _function, _class, _module, _form in [
        (f"conv{_rank}d", f"Conv{_rank}D", convolutional, _convolution),
        (f"conv{_rank}d_transpose", f"Conv{_rank}DTranspose", convolutional, _convolution),
        (f"separable_conv{_rank}d", f"SeparableConv{_rank}D", convolutional, _convolution),
        (f"max_pooling{_rank}d", f"MaxPooling{_rank}D", pooling, _pooling),
        (f"average_pooling{_rank}d", f"AveragePooling{_rank}D", pooling, _pooling),
    ]:
        if hasattr(_module, _class):
            provides(f"layers.{_function}")(_form(getattr(_module, _class)))
