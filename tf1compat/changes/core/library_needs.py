"""What old libraries read from TensorFlow's classes and private modules."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup, patch
from tf1compat.changes.registry import change, provides


@change(before="1.15")
def _keep_equality_out_of_the_operators() -> None:
    """Libraries copy these operators to classes of their own, which must still compare by identity."""
    patch.assign(tf.Tensor, "OVERLOADABLE_OPERATORS", tf.Tensor.OVERLOADABLE_OPERATORS - {"__eq__", "__ne__"})


@change(before="1.8")
def _add_inputs_after_construction() -> None:
    """An op could be made with no inputs, and get them one by one, which is how a library copied a graph with cycles.

    Today an op needs its inputs at once. It starts with those that its NodeDef names, and each added one replaces one.
    """

    def create(stock: Any, node_def: Any, g: Any, inputs: Any = None, *more: Any, **keywords: Any) -> Any:
        names = [name if ":" in name else f"{name}:0" for name in node_def.input if not name.startswith("^")]
        if inputs or not names:
            return stock(node_def, g, inputs, *more, **keywords)
        more = tuple(None if isinstance(one, list) and not one else one for one in more)
        operation = stock(node_def, g, list(map(g.get_tensor_by_name, names)), *more, **keywords)
        operation._inputs_added = 0
        return operation

    def add_input(operation: Any, tensor: Any, dtype: Any = None) -> None:
        if getattr(operation, "_inputs_added", len(operation.inputs)) >= len(operation.inputs):
            raise NotImplementedError(f"tf1compat cannot add an input to {operation.name}, which has all of its own")
        operation._update_input(operation._inputs_added, tensor)
        operation._inputs_added += 1

    patch.wrap(tf.Operation, "from_node_def", create)
    patch.assign(tf.Operation, "from_node_def", staticmethod(tf.Operation.from_node_def))
    patch.assign(tf.Operation, "_add_input", add_input)


@change(before="1.15")
def _take_len_from_tensors() -> None:
    """Libraries tell a list of outputs from a single one by `hasattr(x, "__len__")`."""
    patch.remove(tf.Tensor, "__len__")


_SCOPE_KEY = provides("python.ops.variable_scope._VARSCOPE_KEY", before="1.8")(("__varscope",))


class _CurrentScope(list[Any]):
    """The collection that held the current variable scope, through which a library could switch it."""

    def __init__(self) -> None:
        super().__init__([tf.get_variable_scope()])

    def __setitem__(self, index: Any, scope: Any) -> None:
        super().__setitem__(index, scope)
        lookup.current("python.ops.variable_scope.get_variable_scope_store")().current_scope = scope


@provides("get_collection_ref", before="1.8")
def get_collection_ref(key: Any) -> list[Any]:
    return _CurrentScope() if key == _SCOPE_KEY else tf.get_collection_ref(key)
