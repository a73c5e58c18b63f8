"""Books the old op counts of methods."""

import sys
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, within
from tf1compat.backend.internals import (
    custom_gradient,
    gradients_util,
    op_def_library,
    saver,
    training_util,
    variable_scope,
)
from tf1compat.changes.registry import replaces
from tf1compat.period.callers import is_old_caller
from tf1compat.seeds.counter import count_ops, doubt


def _book(owner: type, method: str, more_ops: int) -> None:
    @replaces(owner, method)
    def booked(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        result = stock(*arguments, **keywords)
        count_ops(more_ops)
        return result


@replaces(current.initializers.identity, "__call__")
def _identity_matrix(stock: Any, own: Any, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
    if partition_info is not None:
        doubt("an identity matrix in parts")
    result = stock(own, shape, dtype, partition_info)
    count_ops(-1)
    return result


if within("1.4", "1.8"):
    _book(current.orthogonal_initializer, "__call__", 1)
if before("1.13"):
    _book(saver.BaseSaverBuilder, "_build_internal", -2)  # The file's name was a bare constant.


@replaces(saver.BulkSaverBuilder, "bulk_restore", before="1.6")
def _restored_one_by_one(stock: Any, builder: Any, filename: Any, saveables: Any, *more: Any) -> Any:
    count_ops(3 * (sum(len(saveable.specs) for saveable in saveables) - 1))
    return stock(builder, filename, saveables, *more)


@replaces(current.train.ExponentialMovingAverage, "apply", before="1.14")
def _apply(stock: Any, averages: Any, var_list: Any = None) -> Any:
    values = current.trainable_variables() if var_list is None else list(var_list)
    variables = sum(isinstance(value, current.Variable) for value in values)
    if within("1.6", "1.8"):
        doubt("ExponentialMovingAverage.apply")
    if before("1.1"):
        count_ops(-8 * variables)  # Today's reads each through a cond.
    return stock(averages, values)


@replaces(current.TensorArray, "__init__", before="1.0")
def _array(stock: Any, *arguments: Any, **keywords: Any) -> None:
    """Each TensorArray object built a constant. Our own loops book theirs."""
    if is_old_caller(sys._getframe(3), ("tf1compat.api.signatures",)):
        doubt("tf.TensorArray")
    stock(*arguments, **keywords)


@replaces(custom_gradient, "_graph_mode_decorator", before="1.15")
def _with_custom_gradient(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    doubt("tf.custom_gradient")
    return stock(*arguments, **keywords)


@replaces(current.linalg.LinearOperator, "__init__", before="1.15")
def _linear_operator(stock: Any, *arguments: Any, **keywords: Any) -> None:
    doubt("tf.linalg.LinearOperator")
    stock(*arguments, **keywords)


@replaces(variable_scope._VariableStore, "_get_partitioned_variable", before="1.15")
def _partitioned(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    doubt("a partitioned variable")
    return stock(*arguments, **keywords)


@replaces(current.train.AdagradDAOptimizer, "_prepare", before="1.3")
def _prepare_dual_averaging(stock: Any, optimizer: Any) -> Any:
    doubt("tf.train.AdagradDAOptimizer")
    return stock(optimizer)


@replaces(training_util, "_get_or_create_global_step_read", before="1.4")
def _global_step_itself(stock: Any, graph: Any = None) -> Any:
    """The hooks fetched the variable, where today's fetch a copy that is made before the step."""
    return training_util.get_global_step(graph)


@replaces(gradients_util, "_DefaultGradYs", before="1.5")
def _given_gradients(stock: Any, grad_ys: Any, *more: Any, **named: Any) -> Any:
    count_ops(-sum(gradient is not None for gradient in grad_ys))  # Today's passes each through an Identity.
    return stock(grad_ys, *more, **named)


@replaces(current.linalg.LinearOperatorLowerTriangular, "__init__", since="1.0", before="1.15")
def _triangular_operator(stock: Any, self: Any, *arguments: Any, **keywords: Any) -> None:
    """It took its diagonal at once."""
    count_ops(1)
    stock(self, *arguments, **keywords)


@replaces(op_def_library, "_ExtractInputsAndAttrs")
def _convert_inputs(stock: Any, kind: str, op: Any, allowed: Any, given: Any, defaults: Any, *rest: Any) -> None:
    """Today an empty list of sizes or axes first becomes a constant of floats, which is then left unused."""
    for attribute in defaults.keys() & allowed.keys():
        first = next((given.get(argument.name) for argument in op.input_arg if argument.type_attr == attribute), None)
        if type(first) in (list, tuple) and not first and given.get(attribute) is None:
            count_ops(-(current.float32 not in allowed[attribute]))
    stock(kind, op, allowed, given, defaults, *rest)
