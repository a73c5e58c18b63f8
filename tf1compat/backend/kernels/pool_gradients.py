"""The gradient of 3-D max pooling, in which each element within 1e-5 of the largest gets the whole gradient.

oneDNN's kernel gives it to one element, and the kernel that has the old rule is several times slower than these ops.
"""

import itertools
import math
from typing import cast

import numpy as np
from tensorflow.python.framework import dtypes

from tf1compat.backend.kernels.nodes import Replacement

_TIE = 1e-5
_MOST_OVERLAPS = 27


def _windows_along(size: int, pooled: int, window: int, stride: int, is_padded: bool) -> list[np.ndarray]:
    """For each position of an axis: the last window that holds it, the one before, and so on. -1 where none does."""
    position = np.arange(size) + is_padded * (max((pooled - 1) * stride + window - size, 0) // 2)
    candidates = [position // stride - back for back in range(math.ceil(window / stride))]
    return [np.where((at >= 0) & (at < pooled) & (position < at * stride + window), at, -1) for at in candidates]


def from_gathers(nodes: Replacement) -> None:
    if not all(shape and all(shape[1:]) for shape in nodes.shapes[:2]):
        return
    (*image, channels), (*grid, _) = (cast(list[int], shape)[1:] for shape in nodes.shapes[:2])
    sizes = zip(image, grid, nodes.get("ksize")[1:], nodes.get("strides")[1:])
    axes = [_windows_along(*axis, is_padded=nodes.get("padding") == b"SAME") for axis in sizes]
    if math.prod(map(len, axes)) > _MOST_OVERLAPS or nodes.get("ksize")[::4] != [1, 1]:
        return
    cells, add, constant = math.prod(grid), nodes.add, nodes.constant
    # One more cell, without a gradient, stands for "no window".
    largest, arriving = (
        add("Pad", add("Reshape", value, constant([-1, cells, channels])), constant([[0, 0], [0, 1], [0, 0]]))
        for value in nodes.inputs[1:]
    )
    flat = add("Reshape", nodes.inputs[0], constant([-1, math.prod(image), channels]))
    zero, one, tie, shares = add("ZerosLike", flat), constant(1), constant(_TIE, nodes.dtype), []
    types = {"T": None, "Tparams": nodes.dtype, "Tindices": dtypes.int32, "Taxis": dtypes.int32}
    for windows in itertools.product(*axes):
        where = np.stack(np.meshgrid(*windows, indexing="ij")).reshape(3, -1)
        cell = constant(np.where(where.min(0) < 0, cells, np.ravel_multi_index(where, grid, "clip")))
        is_tied = add("Less", add("Sub", add("GatherV2", largest, cell, one, **types), flat), tie)
        shares.append(add("Select", is_tied, add("GatherV2", arriving, cell, one, **types), zero))
    nodes.become("Reshape", add("AddN", *shares, N=len(shares)), constant([-1, *image, channels]))
