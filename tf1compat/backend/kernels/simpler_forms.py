"""Convolutions that are a cheaper op in disguise."""

import math
from typing import cast

from tf1compat.backend.kernels.nodes import Replacement

KINDS = ("Conv2D", "Conv2DBackpropInput", "Conv2DBackpropFilter")


def simplify(nodes: Replacement) -> None:
    kind = nodes.main.op
    if kind not in KINDS or nodes.get("padding") == b"EXPLICIT" or max(nodes.get("dilations", [1])) > 1:
        return
    image = nodes.output_shape if kind.endswith("Input") else nodes.shapes[0]
    filters = nodes.output_shape if kind.endswith("Filter") else nodes.shapes[1]
    if not (image and filters and all(filters) and image[3] == filters[2]) or (
        kind != "Conv2D" and not nodes.sizes_fit
    ):
        return
    if filters[:2] == [1, 1] and nodes.get("strides") == [1, 1, 1, 1] and kind != "Conv2D":
        _as_matrix_product(nodes, *filters[2:])
    elif image[1] and image[2] == filters[1] != 1 and nodes.get("padding") == b"VALID":
        _with_width_as_channels(nodes, image, filters)


def as_forward_convolution(nodes: Replacement) -> None:
    """Without strides, an input's gradient is a convolution with the mirrored filter, whose kernel is twice as fast."""
    if nodes.main.op != "Conv2DBackpropInput" or not nodes.sizes_fit or nodes.get("padding") == b"EXPLICIT":
        return
    filters, gradient = nodes.shapes[1], nodes.shapes[2]
    if not (filters and all(filters) and gradient and nodes.output_shape and nodes.output_shape[3] == filters[2]):
        return
    height, width, inputs, outputs = cast(list[int], filters)
    # Mirroring costs as much as using the filter at a few dozen positions.
    positions = math.prod(size or 32 for size in gradient[:3])
    if (
        max(nodes.get("strides") + nodes.get("dilations", [])) > 1
        or inputs < max(min(5, outputs), outputs / 8)
        or positions < 256
    ):
        return
    if (gradient[1] or 32) < height or (gradient[2] or 32) < width:
        return  # It would work mostly on padding.
    if nodes.get("padding") == b"SAME":
        margins = [height // 2, (height - 1) // 2, width // 2, (width - 1) // 2]
    else:
        margins = [height - 1, height - 1, width - 1, width - 1]
    mirrored = nodes.add("ReverseV2", nodes.inputs[1], nodes.constant([0, 1]))
    swapped = nodes.add("Transpose", mirrored, nodes.constant([0, 1, 3, 2]))
    nodes.become("Conv2D", nodes.inputs[2], swapped, strides=[1] * 4, padding=b"EXPLICIT")
    nodes.set(explicit_paddings=[0, 0, *margins, 0, 0])


def _as_matrix_product(nodes: Replacement, inputs: int | None, outputs: int | None) -> None:
    """The gradients of a 1x1 convolution."""

    def rows(value: str, width: int | None) -> str:
        return nodes.add("Reshape", value, nodes.constant([-1, width]))

    first, second, gradient = nodes.inputs
    if nodes.main.op.endswith("Input"):
        nodes.become("MatMul", rows(gradient, outputs), rows(second, outputs), transpose_b=True)
        nodes.shapes, sizes = [[None, outputs], [inputs, outputs]], first
    else:
        nodes.become("MatMul", rows(first, inputs), rows(gradient, outputs), transpose_a=True)
        nodes.shapes, sizes = [[None, inputs], [None, outputs]], second
    nodes.afterwards(lambda product: nodes.add("Reshape", product, sizes))


def _with_width_as_channels(nodes: Replacement, image: list, filters: list) -> None:
    """A filter as wide as its image, as text models slide over word vectors, is one column of many channels."""
    channels, kind = image[2] * image[3], nodes.main.op
    column, tall = [image[0], image[1], 1, channels], [filters[0], 1, channels, filters[3]]
    for index, (role, folded) in enumerate([("Input", column), ("Filter", tall)]):
        given, sizes = nodes.inputs[index], nodes.constant([size or -1 for size in folded])
        if not kind.endswith(role):
            nodes.inputs[index], nodes.shapes[index] = nodes.add("Reshape", given, sizes), folded
            continue
        if role == "Input":
            batch = nodes.add("Mul", given, nodes.constant([1, 0, 0, 0]), T=nodes.operation.inputs[0].dtype)
            sizes = nodes.add("Add", batch, nodes.constant([0, *column[1:]]), T=nodes.operation.inputs[0].dtype)
        nodes.inputs[index], nodes.output_shape = sizes, folded
        nodes.afterwards(lambda result, wanted=given: nodes.add("Reshape", result, wanted))  # type: ignore[misc]
    nodes.set(strides=[*nodes.get("strides")[:2], 1, 1])
