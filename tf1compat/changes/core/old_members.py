"""Members that TensorFlow's classes had, public and private."""

import inspect
import sys
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.internals import ResourceVariable, SymbolicTensor, Trackable, ops, variable_scope
from tf1compat.changes.registry import change
from tf1compat.period.callers import is_old_caller

_ACTING_FOR_CALLER = ("numpy", "tf1compat.period", "tensorflow.python.framework.test_util")


@change(before="1.0")
def _restore_members() -> None:
    static_shape = tf.SparseTensor.shape.fget

    def shape(self: Any) -> Any:
        """It was the tensor that is now `dense_shape`; TensorFlow itself needs today's meaning."""
        return self.dense_shape if is_old_caller(sys._getframe(1), ("tf1compat.period",)) else static_shape(self)

    patch.assign(tf.SparseTensor, "shape", property(shape))
    patch.assign(tf.SparseTensorValue, "shape", tf.SparseTensorValue.dense_shape)
    patch.assign(tf.TensorArray, "pack", tf.TensorArray.stack)
    patch.assign(tf.TensorArray, "unpack", tf.TensorArray.unstack)


@change()
def _restore_private_members() -> None:
    """Those that programs and libraries read."""
    synonyms = {
        tf.Tensor: {"_value_index": "value_index"},
        tf.Operation: {
            **{f"_{name}": name for name in ("traceback", "inputs", "control_inputs", "outputs", "graph")},
            "_input_dtypes": "_input_types",
        },
        tf.Graph: {
            "_version": "version",
            "_next_id_counter": "version",
            "_get_operation_by_name_unsafe": "get_operation_by_name",
        },
        ResourceVariable: {"_AsTensor": "value"},
        tf.Variable: {"_AsTensor": "value"},
        tf.TensorShape: {"_ndims": "ndims"},
        tf.TensorArray: {"_flow": "flow", "_handle": "handle", "_dtype": "dtype", "_element_shape": "element_shape"},
        tf.data.Iterator: {f"_output_{part}": f"output_{part}" for part in ("types", "shapes", "classes")},
        Trackable: {
            "_track_checkpointable": "_track_trackable",
            "_maybe_initialize_checkpointable": "_maybe_initialize_trackable",
        },
    }
    for owner, members in synonyms.items():
        for old, new in members.items():
            patch.assign(owner, old, _Synonym(new))


class _PowerOfAdam:
    """A subclass may still set a member of that name."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, optimizer: Any, kind: Any = None) -> Any:
        return self if optimizer is None else optimizer._get_non_slot_variable(self._name, tf.get_default_graph())


@change(before="1.6")
def _show_the_powers_of_adam() -> None:
    """Programs initialize them again, together with its slots."""
    for name in "beta1_power", "beta2_power":
        patch.assign(tf.train.AdamOptimizer, f"_{name}", _PowerOfAdam(name))


@change()
def _count_resource_variables_as_variables() -> None:
    """Today they descend only from the tf.Variable of TensorFlow 2."""
    tf.Variable.register(ResourceVariable.__base__)


class _Synonym:
    """Unlike a property, it lets an instance have its own value."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else getattr(instance, self._name)


@change(before="1.8")
def _count_scopes_in_the_variable_store() -> None:
    """The counts have moved to a store of their own."""
    for name in "variable_scopes_count", "variable_scope_count", "open_variable_scope", "close_variable_subscopes":
        patch.assign(variable_scope._VariableStore, name, _of_the_scope_store(name))


def _of_the_scope_store(name: str) -> property:
    return property(
        lambda _: getattr(variable_scope.get_variable_scope_store(), name),
        lambda _, value: setattr(variable_scope.get_variable_scope_store(), name, value),
    )


@change(before="1.9")
def _let_shapes_be_set() -> None:
    """Code that knew better than shape inference wrote to `_shape`, also to make a shape vaguer."""

    def set_shape(tensor: Any, shape: Any) -> None:
        if tensor.shape.is_compatible_with(shape):
            tensor.set_shape(shape)
        tensor._shape_val = tf.TensorShape(shape)

    patch.assign(
        SymbolicTensor, "_shape", property(inspect.getattr_static(SymbolicTensor, "_shape").__get__, set_shape)
    )


@change()
def _convert_single_elements() -> None:
    """`float` and `int` took an eager tensor of one element, whatever its rank, as NumPy did."""

    def convert(stock: Any, tensor: Any) -> Any:
        return stock(tf.reshape(tensor, []) if tensor.shape.ndims and tensor.shape.num_elements() == 1 else tensor)

    for name in "__float__", "__int__", "__complex__":
        patch.wrap(ops.EagerTensor, name, convert)


@change()
def _be_an_object_to_numpy() -> None:
    """`np.sum([loss, other_loss])` and `np.prod` of a tensor's sizes built ops, on an array of objects."""

    def as_array(stock: Any, tensor: Any, dtype: Any = None, copy: Any = None) -> Any:
        is_opaque = dtype is None or np.dtype(dtype) == object
        if not (is_opaque and is_old_caller(sys._getframe(2), _ACTING_FOR_CALLER)):
            return stock(tensor, dtype)
        holder = np.empty((), object)
        holder[()] = tensor
        return holder

    patch.wrap(SymbolicTensor, "__array__", as_array)
