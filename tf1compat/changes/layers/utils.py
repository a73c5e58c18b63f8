"""Argument handling and shape arithmetic: tensorflow.python.layers.utils."""

import functools
import re
import sys
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import since
from tf1compat.backend.layers import smart_constant_value
from tf1compat.changes import registry
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

# From 1.9 on, tf.layers were Keras layers underneath, and took on their habits.
ON_KERAS = since("1.9")


@functools.cache
def snake_case(class_name: str) -> str:
    name = re.sub(r"(?<=.)(?=[A-Z][a-z0-9])|(?<=[a-z])(?=[A-Z])", "_", class_name).lower()
    return f"private{name}" if name.startswith("_") else name


def by_name(kind: str, value: Any) -> Any:
    """Looks up an activation, initializer, regularizer or constraint that is given as Keras would take it."""
    if not (ON_KERAS and isinstance(value, (str, dict))):
        return value
    if kind == "activations" and value in ("relu", "elu", "tanh", "sigmoid"):
        return getattr(tf.nn, value)
    return registry.load("keras").modules.public(kind).get(value)


def convert_data_format(data_format: str, ndim: int) -> str:
    if ndim not in (3, 4, 5):
        raise ValueError(f"only inputs of rank 3, 4 or 5 have a data format, not of rank {ndim}")
    space = "DHW"[5 - ndim :]
    return f"NC{space}" if normalize_data_format(data_format) == "channels_first" else f"N{space}C"


def normalize_tuple(value: Any, n: int, name: str) -> tuple[int, ...]:
    try:
        values = (value,) * n if isinstance(value, int) else tuple(value)
        if len([int(item) for item in values]) == n:
            return values
    except (TypeError, ValueError):
        pass
    raise ValueError(f"`{name}` must be an integer or a tuple of {n} integers, not {value!r}")


def normalize_data_format(value: str | None) -> str:
    return _one_of("data_format", value or "channels_last", ("channels_first", "channels_last"))


def normalize_padding(value: Any) -> Any:
    if ON_KERAS and isinstance(value, (list, tuple)):
        return value
    return _one_of("padding", value, ("valid", "same", "causal") if ON_KERAS else ("valid", "same"))


def _one_of(name: str, value: str, choices: tuple[str, ...]) -> str:
    if value.lower() not in choices:
        raise ValueError(f"`{name}` must be one of {', '.join(choices)}, not {value!r}")
    return value.lower()


def conv_output_length(input_length: Any, filter_size: int, padding: str, stride: int, dilation: int = 1) -> Any:
    if input_length is None:
        return None
    reach = (filter_size - 1) * dilation
    positions = input_length + {"same": 0, "causal": 0, "valid": -reach, "full": reach}[padding]
    return (positions + stride - 1) // stride


def conv_input_length(output_length: Any, filter_size: int, padding: str, stride: int) -> Any:
    if output_length is None:
        return None
    margin = {"same": filter_size // 2, "valid": 0, "full": filter_size - 1}[padding]
    return (output_length - 1) * stride + filter_size - 2 * margin


def deconv_output_length(input_length: Any, filter_size: int, padding: str, stride: int) -> Any:
    if input_length is None:
        return None
    if padding == "same":
        return input_length * stride
    return input_length * stride + (max(filter_size - stride, 0) if padding == "valid" else 2 - stride - filter_size)


def along_space(values: tuple[int, ...], data_format: str) -> tuple[int, ...]:
    """A window or strides for all dimensions, from those for the spatial ones."""
    return (1, 1, *values) if data_format == "channels_first" else (1, *values, 1)


def resized(shape: Any, data_format: str, length: Callable[[Any, int], Any], channels: Any = None) -> list[Any]:
    """The shape with `length(old, spatial axis)` for each spatial dimension, and `channels` if given."""
    batch, *rest = shape if isinstance(shape, list) else tf.TensorShape(shape).as_list()
    old_channels = rest.pop(0 if data_format == "channels_first" else -1)
    channels = old_channels if channels is None else channels
    space = [length(old, axis) for axis, old in enumerate(rest)]
    return [batch, channels, *space] if data_format == "channels_first" else [batch, *space, channels]


def constant_value(pred: Any) -> bool | None:
    """A condition's value, if it is known before the graph runs."""
    if isinstance(pred, tf.Variable):
        return None
    value = smart_constant_value(pred)
    return None if value is None else bool(value)


def given_or_phase(training: Any) -> Any:
    return tf.keras.backend.learning_phase() if training is None and ON_KERAS else training


def smart_cond(pred: Any, true_fn: Any = None, false_fn: Any = None, name: str | None = None) -> Any:
    value = constant_value(pred)
    if value is None:
        return tf.cond(pred, true_fn, false_fn, name=name)
    return true_fn() if value else false_fn()


def zeros(shape: Any, dtype: Any = tf.float32, partition_info: Any = None) -> Any:
    return tf.zeros(shape, dtype)


def ones(shape: Any, dtype: Any = tf.float32, partition_info: Any = None) -> Any:
    return tf.ones(shape, dtype)


provides("python.layers.utils.*")(sys.modules[__name__])
