"""Edits for the ops of old files that have a successor under another name, or with more inputs.

An edit changes its node in place, and adds what else it needs to the graph or function that holds the node.
"""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

_RENAMED = {f"Batch{transform}{rank}": transform + rank for transform in ("FFT", "IFFT") for rank in ("", "2D", "3D")}
_RENAMED |= {"CreateVariableOp": "AssignVariableOp", "ExperimentalMapDataset": "MapDataset"}


class Body:
    """The nodes of a graph or of a function, which write their inputs differently."""

    def __init__(self, nodes: Any, is_function: bool) -> None:
        self.nodes, self._suffix = nodes, ":output:0" if is_function else ""

    def add(self, name: str, op: str, inputs: list[str], **attributes: Any) -> str:
        self.nodes.append(tf.NodeDef(name=name, op=op, input=inputs, attr=attributes))
        return name + self._suffix

    def constant(self, name: str, value: Any, dtype: int, shape: list[int] | None = None) -> str:
        tensor = tf.make_tensor_proto(value, dtype, shape)
        return self.add(name, "Const", [], dtype=tf.AttrValue(type=dtype), value=tf.AttrValue(tensor=tensor))


def data_inputs(node: Any) -> list[str]:
    return [name for name in node.input if not name.startswith("^")]


def _first_source(node: Any) -> str | None:
    return node.input[0].partition(":")[0] if node.input else None


def _rename(node: Any, body: Body) -> None:
    node.op = _RENAMED[node.op]


def _batch_dataset(node: Any, body: Body) -> None:
    """The first versions still have kernels, but these fail when the pipeline is optimized."""
    keep = body.constant(f"{node.name}/drop_remainder", False, tf.bool.as_datatype_enum)
    node.input.insert(len(data_inputs(node)), keep)
    node.op += "V2"


def _zero_initializer(node: Any, body: Body) -> None:
    variable = next(other for other in body.nodes if other.name == _first_source(node))
    shape, dtype = tf.TensorShape(variable.attr["shape"].shape).as_list(), variable.attr["dtype"].type
    node.input.insert(1, body.constant(f"{node.name}/zeros", tf.as_dtype(dtype).as_numpy_dtype(0), dtype, shape))
    if node.op == "ZeroInitializer":
        node.op = "Assign"
    else:
        body.add(f"{node.name}/assign", "AssignVariableOp", node.input, dtype=node.attr["dtype"])
        node.op, node.input[1], node.attr["T"].type = "Identity", f"^{node.name}/assign", tf.resource.as_datatype_enum
        del node.attr["dtype"], node.attr["shape"]


def _dense_table(node: Any, body: Body) -> None:
    """Its kernel now wants a key that marks removed entries, which must be one that no entry has."""
    dtype = node.attr["key_dtype"]
    unused = b"\0tf1compat removed\0" if dtype.type == tf.string else tf.as_dtype(dtype.type).min + 7
    shape = body.add(f"{node.name}/key_shape", "Shape", node.input[:1], T=dtype)
    value = body.constant(f"{node.name}/unused", unused, dtype.type)
    node.input.insert(1, body.add(f"{node.name}/deleted_key", "Fill", [shape, value], T=dtype))
    if node.op == "MutableDenseHashTable":
        node.op += "V2"
        for user in body.nodes:
            if _first_source(user) == node.name and user.op.startswith("LookupTable"):
                user.op += "V2"


_EDITS = {
    **dict.fromkeys(_RENAMED, _rename),
    **dict.fromkeys(("BatchDataset", "PaddedBatchDataset"), _batch_dataset),
    **dict.fromkeys(("ZeroInitializer", "ZeroVarInitializer"), _zero_initializer),
    **dict.fromkeys(("MutableDenseHashTable", "MutableDenseHashTableV2"), _dense_table),
}


def edit_for(node: Any) -> Callable[[Any, Body], None] | None:
    edit = _EDITS.get(node.op)
    return None if edit is _dense_table and len(data_inputs(node)) > 1 else edit
