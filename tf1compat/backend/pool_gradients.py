"""Keeps the old rule for ties in 3-D max pooling: each element within 1e-5 of the largest gets the gradient."""

from typing import Any

from tensorflow.python.framework import ops
from tensorflow.python.ops import gen_array_ops, gen_nn_ops

from tf1compat.backend import seeds


def _of_max_pool3d(op: ops.Operation, gradient: Any) -> Any:
    # oneDNN's kernel picks one element, and takes over only where it reads the pooling's output directly.
    with seeds.counted_as(0):
        pooled = gen_array_ops.snapshot(op.outputs[0])
    window = {name: op.get_attr(name) for name in ("ksize", "strides", "padding", "data_format")}
    return gen_nn_ops.max_pool3d_grad(op.inputs[0], pooled, gradient, **window)


def register() -> None:
    del ops._gradient_registry._registry["MaxPool3D"]
    ops.RegisterGradient("MaxPool3D")(_of_max_pool3d)
