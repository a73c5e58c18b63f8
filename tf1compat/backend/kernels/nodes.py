"""Builds the few nodes that take the place of one op."""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from tensorflow.core.framework.attr_value_pb2 import AttrValue
from tensorflow.core.framework.node_def_pb2 import NodeDef
from tensorflow.python.framework import dtypes, ops, tensor_util

Shape = list[int | None] | None
_KEEP_MEMORY = {"Identity", "Enter", "Switch", "StopGradient", "Reshape", "ExpandDims", "Squeeze", "Pack"}
_MERGED = ("Reshape", "Transpose")  # Grappler makes one of two in a row, and forgets what the first one waited for.
_loops: weakref.WeakKeyDictionary[ops.Graph, dict[str, int]] = weakref.WeakKeyDictionary()


def _attribute(value: Any) -> AttrValue:
    if isinstance(value, AttrValue):
        return value
    if isinstance(value, dtypes.DType):
        return AttrValue(type=value.as_datatype_enum)
    if isinstance(value, list):
        return AttrValue(list=AttrValue.ListValue(i=value))
    return AttrValue(**{{bool: "b", int: "i", bytes: "s"}[type(value)]: value})


def _shape(tensor: Any) -> Shape:
    return None if tensor.shape.ndims is None else tensor.shape.as_list()


def _loops_around(operation: ops.Operation) -> int:
    """Counted along one path to a source, since an imported graph has no contexts to ask."""
    path, known = [], _loops.setdefault(operation.graph, {})
    while operation is not None and operation.name not in known:
        path.append(operation)
        sources = [*(tensor.op for tensor in operation.inputs), *operation.control_inputs]
        operation = next((source for source in sources if not source.type.endswith("NextIteration")), None)
    loops = 0 if operation is None else known[operation.name]
    for each in reversed(path):
        loops += (each.type in ("Enter", "RefEnter")) - (each.type in ("Exit", "RefExit"))
        known[each.name] = loops
    return loops


def _waits(operation: ops.Operation) -> bool:
    """Where a constant input waits for something, the op that it was made for does not say so again."""
    return bool(operation.control_inputs) or any(tensor.op.control_inputs for tensor in operation.inputs)


def _is_variable(tensor: Any) -> bool:
    """Or a view of one, which changes with it."""
    while tensor.op.type.removeprefix("Ref") in _KEEP_MEMORY:
        tensor = tensor.op.inputs[0]
    return tensor.dtype._is_ref_dtype


def _copies_any(nodes: list[NodeDef], views: set[str]) -> bool:
    for node in nodes:
        if not views.isdisjoint(node.input):
            if node.op not in _KEEP_MEMORY:
                return True
            views.add(node.name)
    return False


class Replacement:
    """`main` begins as a copy of the op's own node, with its data inputs in `inputs`.

    It reads no tensor but the op's inputs, so a step that feeds or fetches any tensor of the program gets what it would
    have got.
    """

    def __init__(self, operation: ops.Operation) -> None:
        self.operation, self.main = operation, NodeDef()
        self.main.CopyFrom(operation.node_def)
        self.inputs = [name for name in self.main.input if name[0] != "^"]
        self.shapes, self.output_shape = [_shape(tensor) for tensor in operation.inputs], _shape(operation.outputs[0])
        self.dtype = operation.outputs[0].dtype.base_dtype
        self.is_float32 = self.dtype == dtypes.float32
        self._controls = self.main.input[len(self.inputs) :]
        self._helpers: list[NodeDef] = []
        self._afterwards: list[Callable[[str], str]] = []
        self._anchor: str | None = None

    @property
    def sizes_fit(self) -> bool:
        """Whether a gradient is sure to fit its image, which only the stock kernels check."""
        tensors = [*self.operation.inputs, *self.operation.outputs]
        return self.operation._original_op is not None or all(tensor.shape.is_fully_defined() for tensor in tensors)

    def get(self, attribute: str, default: Any = None) -> Any:
        """A list of integers, bytes or a flag."""
        if attribute not in self.main.attr:
            return default
        value = self.main.attr[attribute]
        return list(value.list.i) if value.HasField("list") else getattr(value, value.WhichOneof("value"))

    def set(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            self.main.attr[name].CopyFrom(_attribute(value))

    def add(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """`T` is the op's own type unless it is given; None leaves it out."""
        attributes = {"T": self.dtype, **attributes}
        source = dict(zip(self.main.input, self.operation.inputs)).get(inputs[0]) if kind in _MERGED else None
        if source is not None and source.op.type == kind and _waits(source.op):
            inputs = self.add("Identity", inputs[0], _grappler_do_not_remove=True), *inputs[1:]
        node = NodeDef(name=self._next_name(), op=kind, input=[*inputs, *self._controls], device=self.main.device)
        for name, value in attributes.items():
            if value is not None:
                node.attr[name].CopyFrom(_attribute(value))
        self._helpers.append(node)
        return node.name

    def constant(self, value: Any, dtype: dtypes.DType = dtypes.int32) -> str:
        tensor = AttrValue(tensor=tensor_util.make_tensor_proto(np.asarray(value), dtype))
        # Waiting for an input puts it into the op's own loop. Elsewhere that input may be fed, and Grappler would then
        # make the constant wait for the op behind it, which might take a batch from a queue.
        if not _loops_around(self.operation):
            return self.add("Const", T=None, dtype=dtype, value=tensor)
        if self._anchor is None:
            self._anchor = self.add("Identity", self.main.input[0], T=self.operation.inputs[0].dtype.base_dtype)
        return self.add("Const", f"^{self._anchor}", T=None, dtype=dtype, value=tensor)

    def become(self, kind: str, *inputs: str, **attributes: Any) -> None:
        self.main.op, self.inputs = kind, list(inputs)
        for name in [name for name in self.main.attr if name != "T" and name[0] != "_"]:
            del self.main.attr[name]
        self.set(**attributes)

    def afterwards(self, step: Callable[[str], str]) -> None:
        """Adds a step on the only output. It comes before the steps that were added earlier."""
        self._afterwards.insert(0, step)

    def finished(self) -> list[NodeDef]:
        name, main = self.main.name, NodeDef()
        main.CopyFrom(self.main)
        main.input[:] = [*self.inputs, *self._controls]
        main.attr.pop("_output_shapes", None)
        self._read_variables_late(main)
        if self._afterwards:
            main.name = self._next_name()
        self._helpers.append(main)
        for step in self._afterwards:
            step(self._helpers[-1].name)
        self._helpers[-1].name = name
        used = {given for node in self._helpers for given in node.input}
        for given, tensor in zip(self.main.input, self.operation.inputs):
            if given not in used and tensor.op.type == "Const" and tensor.op.control_inputs:
                main.input.append(f"^{tensor.op.name}")  # It waits on the op's behalf.
        return self._helpers

    def _read_variables_late(self, main: NodeDef) -> None:
        """The op saw a variable as it was once all inputs had come, perhaps after an update. So must a helper."""
        inputs = dict(zip(self.main.input, self.operation.inputs))
        floats = {name: tensor for name, tensor in inputs.items() if tensor.dtype.is_floating}
        if len(floats) < 2 or not _copies_any(self._helpers, {name for name in floats if _is_variable(floats[name])}):
            return
        readers, names = [*self._helpers, main], list(floats)
        waits = {f"^{op.name}" for name in inputs.keys() - names for op in inputs[name].op.control_inputs}
        kinds = AttrValue(list={"type": [tensor.dtype.base_dtype.as_datatype_enum for tensor in floats.values()]})
        gate = self.add("IdentityN", *names, *sorted(waits - {*self._controls}), T=kinds, _grappler_do_not_remove=True)
        for node in readers:
            node.input[:] = [f"{gate}:{names.index(name)}" if name in floats else name for name in node.input]

    def _next_name(self) -> str:
        return f"{self.main.name}/tf1compat_{len(self._helpers)}"
