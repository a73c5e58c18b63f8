"""What a layer demands of its inputs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tf1compat.changes.faithful import tf


class Demands(NamedTuple):
    """The fields of tf.layers.InputSpec. That class itself is Keras's, and loads it."""

    dtype: Any = None
    shape: Any = None
    ndim: int | None = None
    max_ndim: int | None = None
    min_ndim: int | None = None
    axes: Mapping[int, Any] = {}


def check_inputs(layer: str, input_spec: Any, inputs: Any) -> None:
    specs = [input_spec] if hasattr(input_spec, "ndim") else list(input_spec)
    tensors = tf.nest.flatten(inputs)
    if len(specs) != len(tensors):
        raise ValueError(f"Layer {layer} expects {len(specs)} inputs, but it received {len(tensors)}: {inputs}")
    for index, (spec, tensor) in enumerate(zip(specs, tensors)):
        unmet = spec and _unmet_demand(spec, tensor)
        if unmet:
            raise ValueError(
                f"Input {index} of layer {layer} is incompatible with the layer: {unmet}, "
                f"but it has shape {tensor.shape} and dtype {tensor.dtype.name}"
            )


def _unmet_demand(spec: Any, tensor: Any) -> str | None:
    if spec.dtype is not None and tensor.dtype != spec.dtype:
        return f"expected dtype={spec.dtype}"
    rank = tensor.shape.ndims
    if rank is None:
        return None if spec.ndim is spec.min_ndim is spec.max_ndim is None else "it requires a defined rank"
    if spec.ndim not in (None, rank):
        return f"expected ndim={spec.ndim}"
    if spec.min_ndim is not None and rank < spec.min_ndim:
        return f"expected min_ndim={spec.min_ndim}"
    if spec.max_ndim is not None and rank > spec.max_ndim:
        return f"expected max_ndim={spec.max_ndim}"
    shape = tensor.shape.as_list()
    for axis, size in spec.axes.items():
        if not _fits(shape[int(axis)], size):
            return f"expected axis {axis} to have size {size}"
    return None if all(map(_fits, shape, spec.shape or ())) else f"expected shape={spec.shape}"


def _fits(size: int | None, wanted: Any) -> bool:
    return None in (size, tf.dimension_value(wanted)) or size == wanted
