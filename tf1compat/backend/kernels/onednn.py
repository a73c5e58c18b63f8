"""Gives an op to oneDNN where that is known to be right and faster. Every other op keeps the kernel that it had in 1.x.

Left to itself, TensorFlow gives oneDNN every such op. Outside the shapes for which oneDNN generates code, it then runs
a reference loop up to a thousand times slower, and some filter gradients are wrong or corrupt memory. Each call also
has a fixed cost, which small ops do not earn back. `tools/kernel_sweep.py` measures the result.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from tensorflow.python.framework import dtypes, op_def_registry

from tf1compat.backend.kernels.nodes import Replacement, Shape

# What a batch of open size is taken to be.
_OPEN_BATCH, _OPEN_TRAINING_BATCH = 2, 32
_WIDEST_FILTER = 13
_LARGE_IMAGE = 100_000  # Elements.


@functools.cache
def is_available() -> bool:
    """Its generated kernels need AVX2."""
    try:
        with open("/proc/cpuinfo") as processors:
            flags = next((line for line in processors if line.startswith("flags")), "").split()
    except OSError:
        return False
    return "avx2" in flags and op_def_registry.get("_MklNativeConv3D") is not None


def _hand_over(nodes: Replacement, kind: str | None = None) -> None:
    nodes.main.op = kind or f"_MklNative{nodes.main.op}"
    nodes.set(_kernel=b"MklNameChangeOp")


def _likely_batch(nodes: Replacement) -> int:
    """A model with no gradient may serve one example at a time."""
    users = [nodes.operation, *(user for tensor in nodes.operation.inputs for user in tensor.consumers())]
    return _OPEN_TRAINING_BATCH if any(user._original_op is not None for user in users) else _OPEN_BATCH


def _sizes(shape: Shape, batch: int) -> list[int] | None:
    """None unless every size but the first is known, since each new shape would be compiled afresh."""
    if not shape or not all(shape[1:]) or shape[0] == 0:
        return None
    return cast(list[int], [shape[0] or batch, *shape[1:]])


def _is_large(shape: Shape, batch: int) -> bool:
    return math.prod(_sizes(shape, batch) or [0]) >= _LARGE_IMAGE


class _Convolution(NamedTuple):
    image: list[int]
    window: list[int]
    strides: list[int]
    inputs: int
    outputs: int
    patches: int  # How many runs of input channels the stock kernel copies.

    @property
    def products(self) -> int:
        return self.patches * self.inputs * self.outputs


def _convolution(nodes: Replacement, image: Shape, filters: Shape, batch: int) -> _Convolution | None:
    """None for one that oneDNN must not get."""
    sizes, padding = _sizes(image, batch), nodes.get("padding")
    if not sizes or not filters or not all(filters) or padding == b"EXPLICIT" or max(nodes.get("dilations", [1])) > 1:
        return None
    *window, inputs, outputs = cast(list[int], filters)
    first, *strides, last = nodes.get("strides")
    axes = list(zip(sizes[1:], window, strides))
    if (first, last, inputs) != (1, 1, sizes[-1]) or not all(stride <= width <= size for size, width, stride in axes):
        return None
    steps = [math.ceil((size - (width - 1) * (padding == b"VALID")) / stride) for size, width, stride in axes]
    patches = sizes[0] * math.prod(steps) * math.prod(window)
    return _Convolution(sizes, window, strides, inputs, outputs, patches) if window[-1] <= _WIDEST_FILTER else None


def _forward(nodes: Replacement) -> None:
    found = _convolution(nodes, nodes.shapes[0], nodes.shapes[1], _likely_batch(nodes))
    if not found or found.patches < (12_000 if found.inputs % 8 else 200_000):
        return
    if nodes.main.op == "Conv2D":
        # As a 3-D convolution of depth one: the 2-D kernel falls to the reference loop for a batch of one.
        image, filters = nodes.add("Pack", nodes.inputs[0], N=1, axis=1), nodes.add("Pack", nodes.inputs[1], N=1)
        nodes.become("Conv3D", image, filters, strides=[1, *nodes.get("strides")], padding=nodes.get("padding"))
    # For an empty batch, the kernel's result has the shape of its input.
    shape = nodes.constant([-1, *cast(list[int], nodes.output_shape)[1:]])
    nodes.afterwards(lambda result: nodes.add("Reshape", result, shape))
    _hand_over(nodes)


def _input_gradient(nodes: Replacement) -> None:
    found = _convolution(nodes, nodes.output_shape, nodes.shapes[1], _OPEN_TRAINING_BATCH)
    if found and nodes.sizes_fit:
        is_strided = max(found.strides) > 1
        if (found.inputs <= 6 and (found.outputs > 26 or is_strided)) or (found.image[-2] < 8 and not is_strided):
            return
        if (found.outputs <= 6 and found.patches >= 12_000) or found.products >= 1.2e7:
            _hand_over(nodes)


def _filter_gradient(nodes: Replacement) -> None:
    found = _convolution(nodes, nodes.shapes[0], nodes.output_shape, _OPEN_TRAINING_BATCH)
    if found and nodes.sizes_fit and (found.patches >= 9_000 or found.patches * found.inputs >= 36_000):
        if len(found.window) == 2 or found.window[0] == 1 or nodes.get("padding") == b"VALID":
            _hand_over(nodes)


def _depthwise(nodes: Replacement) -> None:
    kind = nodes.main.op
    image = nodes.output_shape if kind.endswith("Input") else nodes.shapes[0]
    filters = nodes.output_shape if kind.endswith("Filter") else nodes.shapes[1]
    found = _convolution(nodes, image, filters, _OPEN_TRAINING_BATCH)
    if found and (found.window, found.outputs) == ([3, 3], 1) and math.prod(found.image) >= _LARGE_IMAGE:
        # The forward kernel falls to the reference loop for a batch of one.
        if nodes.sizes_fit if "Backprop" in kind else cast(list[int], image)[0] not in (None, 1):
            _hand_over(nodes)


def _is_plain_pooling(nodes: Replacement, batch: int, elements: int = _LARGE_IMAGE) -> bool:
    window, strides = nodes.get("ksize"), nodes.get("strides")
    if nodes.get("padding") == b"EXPLICIT" or {window[0], window[-1], strides[0], strides[-1]} != {1}:
        return False
    sizes = _sizes(nodes.shapes[0], batch) or [0]
    return math.prod(sizes) >= elements and all(s <= w <= size for s, w, size in zip(strides, window, sizes))


def _pooling(nodes: Replacement) -> None:
    is_average = nodes.main.op == "AvgPool"  # Its stock kernel takes twice as long as it did over few channels.
    if _is_plain_pooling(nodes, _likely_batch(nodes), _LARGE_IMAGE // (10 if is_average else 1)):
        if cast(list[int], nodes.shapes[0])[-1] <= 32:
            _hand_over(nodes)


def _max_pool_gradient(nodes: Replacement) -> None:
    """It needs the places of the maxima, which only oneDNN's own pooling leaves."""
    if _is_plain_pooling(nodes, _OPEN_TRAINING_BATCH) and nodes.sizes_fit:
        options = {name: nodes.get(name) for name in ("ksize", "strides", "padding")}
        image, gradient = _never_empty(nodes, nodes.inputs[0], nodes.inputs[2])
        pooled = nodes.add("_MklNativeMaxPool", image, workspace_enabled=True, _kernel=b"MklNameChangeOp", **options)
        nodes.become("MaxPoolGrad", image, pooled, gradient, f"{pooled}:1", **options)
        nodes.set(workspace_enabled=True)
        _hand_over(nodes)


def _never_empty(nodes: Replacement, *images: str) -> list[str]:
    """For a kernel that aborts on an empty batch: gives that one image, and cuts it from the result."""
    if cast(list[int], nodes.shapes[0])[0]:
        return list(images)
    shape, whole = nodes.add("Shape", images[0]), {"T": dtypes.int32}
    missing = nodes.add("Sub", nodes.constant([[0, 1], [0, 0], [0, 0], [0, 0]]), nodes.add("Size", images[0]), **whole)
    padding = nodes.add("Maximum", missing, nodes.constant(0), **whole)
    origin = nodes.constant([0] * 4)
    nodes.afterwards(lambda result: nodes.add("Slice", result, origin, shape, Index=dtypes.int32))
    return [nodes.add("Pad", image, padding) for image in images]


def _batch_norm(nodes: Replacement) -> None:
    sizes = _sizes(nodes.shapes[0], _OPEN_TRAINING_BATCH)
    if sizes and len(sizes) == 4 and nodes.get("is_training") and math.prod(sizes) >= _LARGE_IMAGE:
        if nodes.get("data_format") == b"NCHW" or sizes[-1] % 8 == 0 or sizes[-1] < 8:
            _hand_over(nodes)


def _matrix_product(nodes: Replacement) -> None:
    """Its kernel serves any shape without compiling, so open sizes are no obstacle."""
    left, right = (shape or [None, None] for shape in nodes.shapes)
    sizes = [*left, right[0 if nodes.get("transpose_b") else 1]]
    if math.prod(_OPEN_TRAINING_BATCH if size is None else size for size in sizes) >= 1e5:
        _hand_over(nodes, "_MklMatMul")


def _batched_product(nodes: Replacement) -> None:
    """Past 128 * 128 products a matrix, the stock kernel takes one matrix at a time, at up to ten times the old cost.

    That is worse than compiling, so open sizes are accepted here.
    """
    left, right = ([_OPEN_TRAINING_BATCH if size is None else size for size in shape or ()] for shape in nodes.shapes)
    if len(left) == len(right) > 2:
        sizes = [*left[-2:], right[-2 if nodes.get("adj_y") else -1]]
        each = math.prod(sizes)
        if min(sizes) > 1 and (each > 128 * 128 or (each >= 1500 and each * math.prod(left[:-2]) >= 4e5)):
            _hand_over(nodes, f"_Mkl{nodes.main.op}")


def transposition(nodes: Replacement, shape: Shape) -> dict[str, Any]:
    """The kind and attributes of a node that moves the channels of such an image."""
    is_faster = nodes.is_float32 and _is_large(shape, _likely_batch(nodes)) and is_available()
    return {"kind": "_MklTranspose", "_kernel": b"MklNameChangeOp"} if is_faster else {"kind": "Transpose"}


RULES: dict[str, Callable[[Replacement], None]] = {
    **dict.fromkeys(["Conv2D", "Conv3D"], _forward),
    **dict.fromkeys(["Conv2DBackpropInput", "Conv3DBackpropInputV2"], _input_gradient),
    **dict.fromkeys(["Conv2DBackpropFilter", "Conv3DBackpropFilterV2"], _filter_gradient),
    **{f"DepthwiseConv2dNative{suffix}": _depthwise for suffix in ("", "BackpropInput", "BackpropFilter")},
    **dict.fromkeys(["AvgPool", "MaxPool", "MaxPool3D"], _pooling),
    "MaxPoolGrad": _max_pool_gradient,
    **{f"FusedBatchNorm{part}{version}": _batch_norm for part in ("", "Grad") for version in ("", "V2", "V3")},
    "MatMul": _matrix_product,
    **dict.fromkeys(["BatchMatMul", "BatchMatMulV2"], _batched_product),
}
