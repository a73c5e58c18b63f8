"""Runs channels-first ops, which were written for a GPU, on the CPU's channels-last kernels."""

from tensorflow.python.framework import dtypes, tensor_util

from tf1compat.backend.kernels import onednn
from tf1compat.backend.kernels.nodes import Replacement, Shape

_CONVOLUTIONS = {"": "i", "BackpropInput": "v-i", "BackpropFilter": "i-i"}
# A letter for each input: an image, a vector with an entry for each axis of an image, or anything else.
IMAGE_INPUTS = {
    **{name + suffix: roles for name in ("Conv2D", "DepthwiseConv2dNative") for suffix, roles in _CONVOLUTIONS.items()},
    **{f"Conv3D{suffix}{'V2' * bool(suffix)}": roles for suffix, roles in _CONVOLUTIONS.items()},
    **dict.fromkeys(["AvgPool", "AvgPool3D", "MaxPool", "MaxPool3D", "DepthToSpace", "SpaceToDepth"], "i"),
    **dict.fromkeys(["AvgPoolGrad", "AvgPool3DGrad"], "vi"),
    **dict.fromkeys(["MaxPoolGrad", "MaxPoolGradGrad", "MaxPool3DGrad", "MaxPool3DGradGrad"], "iii"),
    **dict.fromkeys(["MaxPoolGradV2", "MaxPoolGradGradV2"], "iiivv"),
    "MaxPoolV2": "ivv",
}
_CHANNELS_LAST = {b"NCHW": b"NHWC", b"NCDHW": b"NDHWC"}


def put_channels_last(nodes: Replacement) -> None:
    layout, kind = nodes.get("data_format"), nodes.main.op
    if kind not in IMAGE_INPUTS or layout not in _CHANNELS_LAST:
        return
    order = [0, *range(2, len(layout)), 1]

    def moved(shape: Shape) -> Shape:
        return shape and [shape[axis] for axis in order]

    def transposed(images: str, shape: Shape, axes: list[int]) -> str:
        options = onednn.transposition(nodes, shape)
        return nodes.add(options.pop("kind"), images, nodes.constant(axes), **options)

    for index, role in enumerate(IMAGE_INPUTS[kind]):
        if role == "i":
            nodes.inputs[index] = transposed(nodes.inputs[index], nodes.shapes[index], order)
            nodes.shapes[index] = moved(nodes.shapes[index])
        elif role == "v":
            types = {"T": None, "Tparams": nodes.operation.inputs[index].dtype, "Tindices": dtypes.int32}
            nodes.inputs[index] = nodes.add("Gather", nodes.inputs[index], nodes.constant(order), **types)
    for name in "strides", "ksize", "dilations":
        if values := nodes.get(name):
            nodes.set(**{name: moved(values)})
    if paddings := nodes.get("explicit_paddings"):
        nodes.set(explicit_paddings=[paddings[2 * axis + side] for axis in order for side in (0, 1)])
    nodes.set(data_format=_CHANNELS_LAST[layout])
    if "BackpropFilter" not in kind:
        shape = nodes.output_shape = moved(nodes.output_shape)
        nodes.afterwards(lambda result: transposed(result, shape, [order.index(axis) for axis in range(len(order))]))


def rearrange_channels_last(nodes: Replacement) -> None:
    """The blocks of a dilated convolution are copied in runs of the last axis, and so one by one if channels lead."""
    image, blocks = nodes.shapes[0], nodes.operation.inputs[1].op
    if not image or blocks.type != "Const" or len(image) < 4:
        return
    sizes = tensor_util.MakeNdarray(blocks.get_attr("value"))
    if len(sizes) != len(image) - 1 or sizes[0] != 1:
        return
    order = [0, *range(2, len(image)), 1]
    nodes.inputs[0] = nodes.add("Transpose", nodes.inputs[0], nodes.constant(order))
    for index in 1, 2:
        types = {"T": None, "Tparams": nodes.operation.inputs[index].dtype, "Tindices": dtypes.int32}
        moved = nodes.constant([axis - 1 for axis in order[1:]])
        nodes.inputs[index] = nodes.add("Gather", nodes.inputs[index], moved, **types)
    back = [order.index(axis) for axis in range(len(order))]
    nodes.afterwards(lambda result: nodes.add("Transpose", result, nodes.constant(back)))
