"""Constructors and private members of graphs, ops and shapes that libraries of the time used."""

import functools
import re
import sys
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.active import before, release
from tf1compat.backend.internals import RefVariable, op_def_registry, ops
from tf1compat.changes.registry import change, provides
from tf1compat.names.table import rows_of
from tf1compat.period.callers import is_old_caller

_OPS, _SHAPES = "python.framework.ops", "python.framework.tensor_shape"
_dense_types: list[type] = [tf.Tensor, tf.Variable]


@change()
def _construct_operations() -> None:
    """`tf.Operation(node_def, graph, ...)` made an op that no scope of the graph touched."""

    def create(stock: Any, cls: type, *arguments: Any, **keywords: Any) -> Any:
        if keywords or isinstance(arguments[0], tf.NodeDef):
            made = ops.Operation.from_node_def(*arguments, **keywords)
            # Edward copies a distribution's ops and then builds it again, which today gives some the same names.
            made.graph._names_in_use.setdefault(made.name if before("1.9") else made.name.lower(), 1)
            return made
        return stock(cls, *arguments)

    def add_op(stock: Any, graph: Any, operation: Any) -> Any:
        """Old code called this after the constructor, which today has added the op already."""
        return getattr(operation, "_id_value", None) or stock(graph, operation)

    patch.assign(ops.Operation, "__new__", staticmethod(functools.partial(create, ops.Operation.__new__)))
    patch.wrap(ops.Graph, "_add_op", add_op)
    patch.assign(ops.Graph, "_last_id", property(lambda graph: graph.version))


@change(before="1.11")
def _let_variable_be_subclassed() -> None:
    """It was the class of reference variables itself, and not an abstract one."""

    def adopt(cls: type) -> None:
        if tf.Variable in cls.__bases__ and is_old_caller(sys._getframe(1), ("abc",)):
            cls.__bases__ = tuple(RefVariable if base is tf.Variable else base for base in cls.__bases__)

    patch.assign(tf.Variable, "__init_subclass__", classmethod(adopt))


@provides(f"{_OPS}.set_shapes_for_outputs", f"{_OPS}.set_shape_and_handle_data_for_outputs")
def set_shapes_for_outputs(op: Any) -> None:
    """An op has its shapes from the moment that it is made."""
    for output in op.outputs:
        output.get_shape()


class _HoldsEveryTensor(type):
    def __instancecheck__(cls, value: Any) -> bool:
        is_stock = cls is TensorLike and isinstance(value, (tf.Tensor, tf.SparseTensor, tf.IndexedSlices))
        return is_stock or super().__instancecheck__(value)


@provides(f"{_OPS}._TensorLike", "python.framework.tensor_like._TensorLike", own_signature=True)
class TensorLike(metaclass=_HoldsEveryTensor):
    pass


@provides(f"{_OPS}.{{}}")
def register_dense_tensor_like_type(tensor_type: type) -> None:
    for member in "name", "dtype":
        if not isinstance(getattr(tensor_type, member, None), property):
            raise TypeError(f"Type {tensor_type.__name__} does not define a `{member}` property")
    _dense_types.append(tensor_type)


@provides(f"{_OPS}.{{}}")
def is_dense_tensor_like(t: Any) -> bool:
    return isinstance(t, tuple(_dense_types))


@provides(f"{_OPS}.RegisterShape", "RegisterShape")
class RegisterShape:
    """Shape functions have come from the op's C++ since 0.11, so registering one changes nothing."""

    def __init__(self, op_type: str) -> None:
        if not isinstance(op_type, str):
            raise TypeError("op_type must be a string")

    def __call__(self, function: Any) -> Any:
        return function


@provides("python.framework.op_def_registry.{}")
def get_registered_ops() -> dict[str, Any]:
    known = (op_def_registry.get(name) for name, _ in rows_of("ops.tsv", release()))
    return {definition.name: definition for definition in known if definition}


@provides("python.util.all_util.{}")
def make_all(module_name: str, doc_string_modules: Any = None) -> list[str]:
    """The members that the modules' documentation marks with `@@`."""
    module = sys.modules[module_name]
    texts = (one.__doc__ or "" for one in doc_string_modules or [module])
    return [name for text in texts for name in re.findall(r"@@(\w+)", text) if hasattr(module, name)]


_HELPERS: dict[str, Callable[..., Any]] = {
    f"{_SHAPES}.scalar": lambda: tf.TensorShape([]),
    f"{_SHAPES}.vector": lambda length: tf.TensorShape([length]),
    f"{_SHAPES}.matrix": lambda rows, cols: tf.TensorShape([rows, cols]),
    f"{_OPS}._set_call_cpp_shape_fn": lambda function: None,  # The shapes come from C++ without being asked.
    f"{_OPS}.internal_convert_to_tensor": ops.convert_to_tensor,
    "python.framework.common_shapes.no_outputs": lambda op: [],
    "python.framework.common_shapes.scalar_shape": lambda op: [tf.TensorShape([])],
    "python.framework.common_shapes.unchanged_shape": lambda op: [op.inputs[0].shape],
    "python.framework.common_shapes.unknown_shape": lambda op: [tf.TensorShape(None) for _ in op.outputs],
    "python.framework.common_shapes.call_cpp_shape_fn": lambda op, **_: [output.shape for output in op.outputs],
    "python.framework.common_shapes.has_fully_defined_shape": lambda tensor: tensor.shape.is_fully_defined(),
    "python.framework.common_shapes.rank": lambda tensor: tensor.shape.ndims,
    "python.pywrap_tensorflow.TF_bfloat16_type": lambda: tf.bfloat16.as_numpy_dtype,
    "python.framework.tensor_util.is_tensor": tf.is_tensor,
}
for _name, _helper in _HELPERS.items():
    provides(_name)(_helper)
