"""Writes a single op, which is what remains of a call that has no translation of its own."""

import inspect
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.migration.port.expressions import NONE, Expr, Node, Obj, Seq, apply, method
from tf1compat.migration.port.tracing.builder import Builder, Mark, Unsupported
from tf1compat.regression.probe import op_kinds

_ASSIGNMENTS = {"Assign": "assign", "AssignAdd": "assign_add", "AssignSub": "assign_sub"}
_SCATTERS = {
    f"Scatter{kind}": f"scatter_{kind.lower()}" for kind in ("Update", "Add", "Sub", "Mul", "Div", "Max", "Min")
}
_ND_SCATTERS = {f"ScatterNd{kind}": f"scatter_nd_{kind.lower()}" for kind in ("Update", "Add", "Sub")}
_OPERATORS = {"Add": "+", "AddV2": "+", "Sub": "-", "Mul": "*", "RealDiv": "/", "FloorDiv": "//", "FloorMod": "%"}
_FUNCTIONS = {"Rsqrt": "tf.math.rsqrt", "Sqrt": "tf.sqrt", "Sigmoid": "tf.sigmoid", "Softmax": "tf.nn.softmax"}
_FUNCTIONS |= {"Reshape": "tf.reshape", "Tanh": "tf.tanh", "ZerosLike": "tf.zeros_like", "Floor": "tf.floor"}
_RESIZES = {"ResizeNearestNeighbor": "resize_nearest", "ResizeBilinear": "resize_bilinear"}
_BLOCK_MOVES = {"DepthToSpace": "tf.nn.depth_to_space", "SpaceToDepth": "tf.nn.space_to_depth"}
_PASSING = ("Identity", "PlaceholderWithDefault", "Snapshot", "Print", "PreventGradient", "CheckNumerics")
_CONTROL = ("Switch", "RefSwitch", "Merge", "Enter", "RefEnter", "Exit", "NextIteration", "LoopCond")


def add_op(builder: Builder, op: Any, inputs: list[Any], start: Mark) -> None:
    result = op.outputs[0] if len(op.outputs) == 1 else list(op.outputs) or None
    if op.type == "Const":
        builder.constant(result)
    elif op.type == "Placeholder" or op_kinds.input_role(op) == "batch":
        site = builder.place()[0]
        for index, tensor in enumerate(op.outputs):
            call = builder.add(tensor, NONE, kind="input")
            call.site = site._replace(names=site.names[index : index + 1] if len(site.names) == len(op.outputs) else ())
    elif op.type == "ReadVariableOp" and (variable := builder.known(inputs[0])):
        builder.bind(result, variable)
    elif op.type in _PASSING and not isinstance(builder.known(inputs[0]), Obj):
        builder.add(result, builder.encode(inputs[0], bare=False), start, kind="alias")
    elif op_kinds.is_optimizer(op) and isinstance(variable := builder.known(inputs[0]), Obj):
        builder.add(None, _raw(builder, op, [builder.encode(tensor) for tensor in inputs]), start)
        builder.bind(result, variable)
    elif op.type not in ("NoOp", "Assert") and not op_kinds.is_variable(op):
        try:
            builder.add(result, _expression(builder, op, inputs), start)
        except Unsupported:
            what = "tf.py_func" if "PyFunc" in op.type else f"the op {op.type}"
            parts = tuple(filter(None, map(builder.known, inputs)))
            builder.add(result, Seq(parts), start, gap=f"{what} has no translation")


def _expression(builder: Builder, op: Any, inputs: list[Any]) -> Expr:
    if op.type in _CONTROL:
        raise Unsupported
    kind = op.type.removeprefix("Resource").removesuffix("VariableOp")
    parts = [builder.encode(tensor, bare=op.type not in _OPERATORS and op.type != "Div") for tensor in inputs]
    if parts and isinstance(parts[0], Obj):
        if kind in _ASSIGNMENTS:
            return method(parts[0], _ASSIGNMENTS[kind], parts[1])
        if kind in _SCATTERS:
            slices = [builder.encode(tensor, bare=False) for tensor in inputs[:0:-1]]
            return method(parts[0], _SCATTERS[kind], apply("tf.IndexedSlices", *slices))
        if kind in _ND_SCATTERS:
            return method(parts[0], _ND_SCATTERS[kind], *parts[1:])
        if kind == "Gather":
            return apply("tf.gather", *parts)
        if kind == "Identity":
            return apply("tf.identity", *parts)
    if op.type in _OPERATORS or (op.type == "Div" and inputs[0].dtype.is_floating):
        return Node(f"({{}} {_OPERATORS.get(op.type, '/')} {{}})", tuple(parts))
    if op.type in _FUNCTIONS:
        return apply(_FUNCTIONS[op.type], *parts)
    if op.type in _RESIZES and not (op.get_attr("align_corners") or op.get_attr("half_pixel_centers")):
        return apply(_RESIZES[op.type], *parts)
    if op.type in _BLOCK_MOVES and op.get_attr("data_format") == b"NHWC":
        return apply(_BLOCK_MOVES[op.type], *parts, builder.encode(op.get_attr("block_size")))
    if op.type == "Pack" and not op.get_attr("axis"):
        return apply("tf.stack", Seq(tuple(parts)))
    if op.type == "Select":
        ranks = [tensor.shape.ndims for tensor in inputs]
        return apply("tf.where" if ranks[0] is not None and ranks[0] in (0, *ranks[1:]) else "where_rows", *parts)
    return _raw(builder, op, parts)


def _raw(builder: Builder, op: Any, parts: list[Expr]) -> Expr:
    """An optimizer's kernel is written in its form for TensorFlow 2's variables."""
    is_optimizer, definition = op_kinds.is_optimizer(op), op.op_def
    kind = "Resource" + op.type.removeprefix("Resource") if is_optimizer else op.type
    has_state = (
        definition.is_stateful and not op_kinds.is_random(op) or any(each.is_ref for each in definition.input_arg)
    )
    function = getattr(tf.raw_ops, kind, None)
    if function is None or (has_state and not is_optimizer) or "PyFunc" in kind:
        raise Unsupported
    parameters = inspect.signature(function).parameters
    keywords: dict[str, Expr] = {}
    for argument, name in zip(definition.input_arg, parameters):
        is_list = argument.number_attr or argument.type_list_attr
        size = op.get_attr(is_list) if is_list else 1
        size = size if isinstance(size, int) else len(size)
        keywords[name], parts = Seq(tuple(parts[:size])) if is_list else parts[0], parts[size:]
        if argument.is_ref or argument.type == tf.resource.as_datatype_enum:
            keywords[name] = Node("{}.handle", (keywords[name],), "handle")
    for attribute in definition.attr:
        if attribute.name in parameters and attribute.name not in ("seed", "seed2"):
            value = op.get_attr(attribute.name)
            value = value.decode() if isinstance(value, bytes) else value
            value = float(f"{value:.7g}") if isinstance(value, float) else value
            if value != parameters[attribute.name].default:
                keywords[attribute.name] = builder.encode(value)
    return apply(f"tf.raw_ops.{kind}", **keywords)
