"""The private copy of a program's graph that a session really runs.

It has the same node names, but other kernels. The graph that the program sees and saves stays as it was built.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from typing import Any

from tensorflow.core.framework import graph_pb2, node_def_pb2
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.framework import c_api_util, errors, ops

from tf1compat.backend import batched_maps, kernels

_LARGE_CONSTANT_BYTES = 1 << 24


def _as_graph(node: bytes) -> bytes:
    """A serialized node as a serialized graph. Such graphs can be joined, which saves parsing every node."""
    size, prefix = len(node), bytearray([graph_pb2.GraphDef.NODE_FIELD_NUMBER << 3 | 2])
    while size > 127:
        prefix.append(size & 127 | 128)
        size >>= 7
    return bytes([*prefix, size]) + node


class ExecutionGraph:
    def __init__(self, original: ops.Graph) -> None:
        self.copy = ops.Graph()
        self._original, self._copied_ops = original, 0
        self._copied_functions: set[str] = set()
        self._large_constants: set[str] = set()  # They stay in the copy when the import of the rest is refused.
        self._labelled: list[str] = []  # Nodes with a kernel of oneDNN's, until they have a keeper.
        self._lock = threading.Lock()

    def catch_up(self) -> None:
        """Call it while the original is locked against change."""
        with self._lock:
            if self._original.num_operations() != self._copied_ops:
                new = self._original.get_operations()[self._copied_ops :]
                self._copy_around_scopes(new)

    def mend(self, error: errors.OpError) -> bool:
        """Whether the run that was refused with this error may now be tried again.

        Grappler makes a NoOp of a node that others only wait for, and leaves it the label of its kernel. It leaves
        alone a node whose result is used by one that it must keep.
        """
        with self._lock:
            if "No registered 'NoOp' OpKernel" not in error.message or not self._labelled:
                return False
            self.copy._add_new_tf_operations(compute_devices=False)
            for name in dict.fromkeys(self._labelled):
                result = self.copy.get_tensor_by_name(f"{name}:0")
                keeper = node_def_pb2.NodeDef(name=f"{name}/tf1compat_keeper", op="Identity")
                keeper.attr["T"].type, keeper.attr["_grappler_do_not_remove"].b = result.dtype.as_datatype_enum, True
                ops._create_c_op(self.copy, keeper, [result], [])
            self._labelled = []
            return True

    def _copy_around_scopes(self, new: Sequence[ops.Operation]) -> None:
        """An import refuses a node that has the name of an earlier scope, so such a one is made directly."""
        try:
            self._copy(new)
        except (ValueError, errors.InvalidArgumentError) as error:
            refused = re.search(r"Node name '(.*)' already exists", str(error))
            names = [operation.name for operation in new]
            if not (refused and refused[1] in names):
                raise
            index = names.index(refused[1])
            self._copy_around_scopes(new[:index])
            self.copy._add_new_tf_operations(compute_devices=False)
            inputs = [self.copy.get_tensor_by_name(tensor.name) for tensor in new[index].inputs]
            controls = [self.copy.get_operation_by_name(control.name) for control in new[index].control_inputs]
            node = new[index].node_def
            del node.input[:]
            ops._create_c_op(self.copy, node, inputs, controls)
            self._copied_ops += 1
            self._copy_around_scopes(new[index + 1 :])
        else:
            self._copied_ops += len(new)

    def _copy(self, new: Sequence[ops.Operation]) -> None:
        versions = graph_pb2.GraphDef(versions=self._original.graph_def_versions).SerializeToString()
        maps = batched_maps.BatchedMaps(lambda name: self._original._functions[name].cached_definition)
        parts, together = [versions], []
        for operation in new:
            nodes = self._nodes(operation, maps)
            if len(nodes[0]) > _LARGE_CONSTANT_BYTES and not operation.inputs and not operation.control_inputs:
                # On its own, since all of a model's weights may pass the limit of one message.
                if operation.name not in self._large_constants:
                    self._import([versions, _as_graph(nodes[0])], ())
                    self._large_constants.add(operation.name)
            else:
                parts += map(_as_graph, nodes)
                together.append(operation)
        copied_functions = set(self._copied_functions)
        parts.append(self._new_functions(maps, copied_functions))
        self._import(parts, together if self._copied_ops or len(together) < len(new) else ())
        self._copied_functions = copied_functions

    def _nodes(self, operation: ops.Operation, maps: batched_maps.BatchedMaps) -> list[bytes]:
        if operation.type in kernels.REPLACEABLE:
            nodes = kernels.replacement(operation)
            self._labelled += [node.name for node in nodes if "_kernel" in node.attr]
        elif operation.type == batched_maps.BATCH:
            nodes = maps.replacement(operation.node_def, self._uncopied_node)
        else:
            return [operation._node_def]
        return [node.SerializeToString() for node in nodes]

    def _uncopied_node(self, name: str) -> Any:
        """Only the inputs of an op that is being copied can be named."""
        operation = self._original.get_operation_by_name(name)
        is_within_reach = all(tensor.op._id > self._copied_ops for tensor in operation.inputs)
        return operation.node_def if is_within_reach and operation.type == "MapDataset" else None

    def _new_functions(self, maps: batched_maps.BatchedMaps, copied: set[str]) -> bytes:
        graph = graph_pb2.GraphDef()
        for name, function in list(self._original._functions.items()):
            if name not in copied:
                copied.add(name)
                graph.library.function.append(function.cached_definition)
                maps.in_function(graph.library.function[-1])
                if gradient := getattr(function, "grad_func_name", None):
                    graph.library.gradient.add(function_name=function.name, gradient_func=gradient)
        for function in maps.new_functions:
            if function.signature.name not in copied:
                copied.add(function.signature.name)
                graph.library.function.append(function)
        return graph.SerializeToString()

    def _import(self, parts: Iterable[bytes], with_outside_inputs: Sequence[Any]) -> None:
        scoped = c_api_util.ScopedTFImportGraphDefOptions()
        c_api.TF_ImportGraphDefOptionsSetValidateColocationConstraints(scoped.options, False)
        inside = set(with_outside_inputs)
        # The options keep only the names of these tensors and ops, which the copy shares.
        for operation in with_outside_inputs:
            for tensor in operation.inputs:
                if tensor.op not in inside:
                    source = tensor.op.name, tensor.value_index, tensor._as_tf_output()
                    c_api.TF_ImportGraphDefOptionsAddInputMapping(scoped.options, *source)
            for control in operation.control_inputs:
                if control not in inside:
                    c_api.TF_ImportGraphDefOptionsRemapControlDependency(scoped.options, control.name, control._c_op)
        with c_api_util.tf_buffer(b"".join(parts)) as buffer, self.copy._c_graph.get() as graph:
            c_api_util.ScopedTFImportGraphDefResults(
                c_api.TF_GraphImportGraphDefWithResults(graph, buffer, scoped.options)
            )
