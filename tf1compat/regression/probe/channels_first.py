"""Makes a channels-first op channels-last, between transpositions. The kernels are still the release's own."""

import importlib

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

NOTE = "channels-first ops ran as channels-last between transpositions, since this release needs a GPU for them"
_CHANNELS_LAST = {b"NCHW": b"NHWC", b"NCDHW": b"NDHWC"}
# By the names that ops give their inputs.
_IMAGES = {"input", "value", "x", "y_backprop", "out_backprop", "orig_input", "orig_output", "grad"}
_ONE_FOR_EACH_AXIS = {"input_sizes", "orig_input_shape", "ksize", "strides"}
_INT32 = 3


def needs_gpu(op):
    # type: (Any) -> bool
    if not op.op_def or not any(attribute.name == "data_format" for attribute in op.op_def.attr):
        return False
    is_image = not op.type.startswith("BiasAdd") or op.inputs[0].get_shape().ndims == 4
    return is_image and "data_format" in op.node_def.attr and op.node_def.attr["data_format"].s in _CHANNELS_LAST


def rewrite(graph, op, is_in_loop):
    # type: (Any, Any, bool) -> None
    """Rewrites the last node. Whichever node gives the op's results in the end has its name."""
    node, tensor_util = graph.node[-1], importlib.import_module("tensorflow.python.framework.tensor_util")
    layout, dtype = node.attr["data_format"].s, node.attr["T"].type
    order = [0] + list(range(2, len(layout))) + [1]

    def add(kind, inputs, **types):
        # type: (str, list[str], **int) -> Any
        name = "%s/channels_last_%d" % (op.name, len(graph.node))
        added = graph.node.add(name=name, op=kind, input=inputs, device=node.device)
        for key, value in types.items():
            added.attr[key].type = value
        return added

    def with_axes(tensor, element, axes):
        # type: (str, int, list[int]) -> list[str]
        pivot = add("Identity", [tensor], T=element).name
        constant = add("Const", ["^" + pivot] * is_in_loop, dtype=_INT32)  # Waiting puts it into the loop.
        constant.attr["value"].tensor.CopyFrom(tensor_util.make_tensor_proto(axes))
        return [pivot, constant.name]

    for index, argument in enumerate(op.op_def.input_arg):
        if argument.name in _IMAGES:
            node.input[index] = add("Transpose", with_axes(node.input[index], dtype, order), T=dtype, Tperm=_INT32).name
        elif argument.name in _ONE_FOR_EACH_AXIS:
            inputs = with_axes(node.input[index], _INT32, order)
            node.input[index] = add("Gather", inputs, Tparams=_INT32, Tindices=_INT32).name
    for key in {"strides", "ksize", "dilations", "explicit_paddings"}.intersection(node.attr):
        values = node.attr[key].list.i
        width = len(values) // len(order)
        values[:] = [values[axis * width + side] for axis in order for side in range(width)]
    node.attr["data_format"].s = _CHANNELS_LAST[layout]
    if "_output_shapes" in node.attr:
        del node.attr["_output_shapes"]
    if "BackpropFilter" in op.type or op.type == "BiasAddGrad":
        return
    node.name += "/channels_last"
    back = [order.index(axis) for axis in range(len(order))]
    last = add("Transpose", with_axes(node.name, dtype, back), T=dtype, Tperm=_INT32)
    if len(op.outputs) > 1:
        # Releases before 1.3 have no IdentityN.
        last = add("_ListToArray", [last.name] + ["%s:%d" % (node.name, n) for n in range(1, len(op.outputs))], T=dtype)
        last.attr["Tin"].list.type.extend([dtype] * len(op.outputs))
        last.attr["N"].i = len(op.outputs)
    last.name = op.name
