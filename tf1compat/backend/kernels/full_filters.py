"""Dilated and grouped convolutions, for whose gradients only a GPU has kernels. In 3-D, that holds for the op too.

Either is a plain convolution whose filter has zeros: between its taps, or between channels of different groups.
"""

import math

import numpy as np
from tensorflow.python.framework import dtypes

from tf1compat.backend.kernels.nodes import Replacement

_KINDS = ("Conv2DBackpropInput", "Conv2DBackpropFilter", "Conv3D", "Conv3DBackpropInputV2", "Conv3DBackpropFilterV2")


def fill_in(nodes: Replacement) -> None:
    """The channels must be last."""
    if nodes.main.op not in _KINDS:
        return
    is_for_filter = "Filter" in nodes.main.op
    image = nodes.output_shape if "Input" in nodes.main.op else nodes.shapes[0]
    shape = nodes.output_shape if is_for_filter else nodes.shapes[1]
    if not shape or not all(shape):
        return
    *window, inputs, outputs = sizes = [size or 0 for size in shape]
    rates = nodes.get("dilations", [1] * len(sizes))[1:-1]
    groups = max((image and image[-1] or inputs) // inputs, 1)
    if max(rates) == groups == 1 or outputs % groups:
        return
    full = [*((size - 1) * rate + 1 for size, rate in zip(window, rates)), inputs * groups, outputs]
    # Where each weight lies in the full filter, once that is flat.
    *taps, channel, output = np.indices(sizes)
    spread = [*(tap * rate for tap, rate in zip(taps, rates)), output // (outputs // groups) * inputs + channel, output]
    places = nodes.constant(np.ravel_multi_index(spread, full))
    nodes.set(dilations=[1] * len(sizes))
    if is_for_filter:
        nodes.inputs[1], nodes.output_shape = nodes.constant(full), list(full)

        def pick(gradient: str) -> str:
            flat = nodes.add("Reshape", gradient, nodes.constant([-1]))
            return nodes.add("Gather", flat, places, T=None, Tparams=nodes.dtype, Tindices=dtypes.int32)

        nodes.afterwards(pick)
    else:
        count = nodes.constant(math.prod(full))
        flat = nodes.add("UnsortedSegmentSum", nodes.inputs[1], places, count, Tindices=dtypes.int32)
        nodes.inputs[1], nodes.shapes[1] = nodes.add("Reshape", flat, nodes.constant(full)), list(full)
