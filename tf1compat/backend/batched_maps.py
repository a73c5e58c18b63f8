"""Turns `map(f).batch(n)` into `batch(n).map(f)` where that gives the same bits, which saves a call per element."""

from collections.abc import Callable

import numpy as np
from tensorflow.core.framework.function_pb2 import FunctionDef
from tensorflow.core.framework.node_def_pb2 import NodeDef

BATCH = "BatchDatasetV2"
# They cannot fail, and round an element alike wherever it lies in a tensor, which Exp and its kin do not.
_EXACT = set(
    "Abs Add AddV2 Cast Equal Floor Greater GreaterEqual Identity Less LessEqual Mul Neg NotEqual RealDiv Square "
    "Sub".split()
)
Shape = tuple[int, ...]


def _argument_shapes(function: FunctionDef) -> list[Shape] | None:
    shapes = []
    for index in range(len(function.signature.input_arg)):
        recorded = function.arg_attr[index].attr["_output_shapes"].list.shape if index in function.arg_attr else []
        if not recorded or recorded[0].unknown_rank or any(axis.size < 0 for axis in recorded[0].dim):
            return None
        shapes.append(tuple(axis.size for axis in recorded[0].dim))
    return shapes


def _is_elementwise(function: FunctionDef, shapes: list[Shape]) -> bool:
    varying = dict(zip((argument.name for argument in function.signature.input_arg), shapes))
    constant: dict[str, Shape] = {}
    for node in function.node_def:
        sources = [name.partition(":")[0] for name in node.input]
        if node.op == "Const":
            constant[node.name] = tuple(axis.size for axis in node.attr["value"].tensor.tensor_shape.dim)
        elif node.op in _EXACT and all(name in varying or name in constant for name in sources):
            shape = np.broadcast_shapes(*(varying[name] if name in varying else constant[name] for name in sources))
            ranks = {len(varying[name]) for name in sources if name in varying}
            if ranks - {len(shape)}:
                return False
            (varying if ranks else constant)[node.name] = shape
        else:
            return False
    return all(result.partition(":")[0] in varying for result in function.ret.values())


class BatchedMaps:
    def __init__(self, find_function: Callable[[str], FunctionDef]) -> None:
        self._find_function = find_function
        self.new_functions: list[FunctionDef] = []

    def replacement(
        self, batch: NodeDef, find_node: Callable[[str], NodeDef | None], suffix: str = ""
    ) -> list[NodeDef]:
        """The nodes for a batch, of which the last has its name. In a function, `suffix` names a node's output."""
        mapping = find_node(batch.input[0].partition(":")[0])
        if mapping is None or mapping.op != "MapDataset" or len(mapping.input) > 1:
            return [batch]
        function = FunctionDef()
        function.CopyFrom(self._find_function(mapping.attr["f"].func.name))
        shapes = _argument_shapes(function)
        if not shapes or not _is_elementwise(function, shapes):
            return [batch]
        function.signature.name += "_of_batches"
        function.ClearField("arg_attr")
        function.attr.pop("_input_shapes", None)
        for node in function.node_def:
            node.attr.pop("_output_shapes", None)
        self.new_functions.append(function)
        first = NodeDef(name=f"{batch.name}/tf1compat", op=BATCH, input=[mapping.input[0], *batch.input[1:]])
        first.attr["output_types"].list.type.extend(argument.type for argument in function.signature.input_arg)
        for shape in shapes:
            sizes = first.attr["output_shapes"].list.shape.add().dim
            for size in (-1, *shape):
                sizes.add(size=size)
        last = NodeDef(name=batch.name, op=mapping.op, input=[first.name + suffix], attr=mapping.attr)
        last.attr["f"].func.name = function.signature.name
        last.attr["output_shapes"].CopyFrom(batch.attr["output_shapes"])
        last.attr.pop("_output_shapes", None)
        first.device = last.device = batch.device
        return [*self.replacement(first, find_node, suffix), last]

    def in_function(self, function: FunctionDef) -> None:
        """A one-shot iterator keeps its dataset's ops in a function."""
        nodes = {node.name: node for node in function.node_def}
        for node in [node for node in function.node_def if node.op == BATCH]:
            *earlier, last = self.replacement(node, nodes.get, ":handle:0")
            if earlier:
                function.node_def.extend(earlier)
                node.CopyFrom(last)
