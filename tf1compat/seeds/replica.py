"""Copies a part of a graph as it once stood, with its loops and branches, so that gradients can be built in it."""

import copy
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import SymbolicTensor, control_flow_ops

_LARGEST_CONSTANT = 4096  # In bytes. The values of larger ones decide nothing that is built.


class Replica:
    """Fills the default graph with what leads to `ends`, among the first `size` ops of the original."""

    def __init__(self, original: tf.Graph, size: int, ends: Any) -> None:
        self._graph, self._contexts = tf.get_default_graph(), dict[int, Any]()
        earlier = original.get_operations()[:size]
        needed = _leading_to(ends, set(earlier))
        operations = [op for op in earlier if op in needed]
        self._names = {op.name for op in operations}
        definition = tf.GraphDef(versions=original.graph_def_versions, node=map(self._node, operations))
        definition.library.function.extend(function.cached_definition for function in original._functions.values())
        tf.import_graph_def(definition, name="")
        for op in operations:
            twin = self._graph.get_operation_by_name(op.name)
            twin._set_control_flow_context(self.twin_of(op._get_control_flow_context()))
            for output, known in zip(twin.outputs, op.outputs):
                output.set_shape(known.shape)

    def twin_of(self, value: Any) -> Any:
        if isinstance(value, tf.Variable):
            return self.twin_of(_held_by(value))
        if isinstance(value, SymbolicTensor | tf.Operation):
            return self._graph.as_graph_element(value.name) if self._has(value) else None
        if isinstance(value, tf.IndexedSlices):
            return tf.IndexedSlices(*self.twin_of([value.values, value.indices, value.dense_shape]))
        if isinstance(value, list | tuple):
            return [self.twin_of(one) for one in value if self._has(one)]
        if isinstance(value, dict):
            return {key: self.twin_of(one) for key, one in value.items() if self._has(one)}
        if isinstance(value, control_flow_ops.ControlFlowContext):
            return self._twin_context(value)
        return self._graph if isinstance(value, tf.Graph) else value

    def _node(self, op: tf.Operation) -> tf.NodeDef:
        node = op.node_def
        # What a loop that was still open has since fed back to its start was not there yet.
        node.input[:] = [(tensor if self._has(tensor) else op.inputs[0]).name for tensor in op.inputs]
        node.attr.pop("_class", None)
        if op.type == "Const" and len(node.attr["value"].tensor.tensor_content) > _LARGEST_CONSTANT:
            node.attr["value"].tensor.tensor_content = b""
        return node

    def _has(self, value: Any) -> bool:
        return not isinstance(value, SymbolicTensor | tf.Operation) or value.name.partition(":")[0] in self._names

    def _twin_context(self, context: Any) -> Any:
        if id(context) not in self._contexts:
            twin = self._contexts[id(context)] = copy.copy(context)
            vars(twin).update(self.twin_of(vars(context)))
            twin._values = {name for name in context._values if name.partition(":")[0] in self._names}
            twin._context_stack = [None]
            vars(twin).update(getattr(context, "_tf1compat_as_written", {}))
        return self._contexts[id(context)]


def _leading_to(ends: Any, allowed: set[tf.Operation]) -> set[tf.Operation]:
    """With the whole of each loop and branch on the way."""
    found: set[Any] = set()
    pending = list(_parts(ends))
    while pending:
        part = pending.pop()
        if part in found or (isinstance(part, tf.Operation) and part not in allowed):
            continue
        found.add(part)
        if isinstance(part, tf.Operation):
            pending += _parts([*part.inputs, part._get_control_flow_context()])
        else:
            pending += _parts(vars(part))
    return found & allowed


def _parts(value: Any) -> Iterator[Any]:
    """The ops and the contexts of control flow in a structure."""
    if isinstance(value, tf.Variable | SymbolicTensor):
        yield _held_by(value).op
    elif isinstance(value, tf.Operation | control_flow_ops.ControlFlowContext):
        yield value
    elif isinstance(value, tf.IndexedSlices):
        yield from _parts([value.values, value.indices, value.dense_shape])
    elif isinstance(value, list | tuple | dict):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _parts(one)


def _held_by(value: Any) -> Any:
    return value.op.outputs[0] if isinstance(value, tf.Variable) else value
