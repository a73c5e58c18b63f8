"""Variables and initializers: their first values, and the order in which they were built."""

import copy
import math
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend import patch
from tf1compat.backend.active import before
from tf1compat.backend.internals import RefVariable, ResourceVariable, init_ops, variable_scope, variables
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import change, provides, replaces
from tf1compat.seeds.counter import count_ops, counted_as

# Since 1.10 the spread is divided by this, the deviation of a truncated unit normal.
_TRUNCATION = 0.87962566103423978


@provides("zeros_initializer", before="1.0", own_signature=True)
def zeros_initializer(shape: Any, dtype: Any = current.float32, partition_info: Any = None) -> Any:
    """In 0.12 this is the initializer itself, and does not make one."""
    return tf.zeros(shape, dtype)


@provides("ones_initializer", before="1.0", own_signature=True)
def ones_initializer(dtype: Any = current.float32, partition_info: Any = None) -> Callable[..., Any]:
    return lambda shape, dtype=dtype, partition_info=None: tf.ones(shape, dtype)


@provides("orthogonal_initializer", before="1.0", own_signature=True)
def orthogonal_initializer(gain: float = 1.0, dtype: Any = current.float32, seed: Any = None) -> Callable[..., Any]:
    """From the singular vectors of a uniform matrix."""

    def initialize(shape: Any, dtype: Any = dtype, partition_info: Any = None) -> Any:
        if len(shape) < 2:
            raise ValueError("the tensor to initialize must be at least two-dimensional")
        rows, columns = math.prod(shape[:-1]), shape[-1]
        _, left, right = tf.svd(tf.random_uniform((rows, columns), dtype=dtype, seed=seed))
        return gain * tf.reshape(left if rows > columns else tf.transpose(right), shape)

    return initialize


@replaces(current.variance_scaling_initializer, "__call__", before="1.10")
def _uncorrected_spread(stock: Any, initializer: Any, *arguments: Any, **keywords: Any) -> Any:
    if initializer.distribution not in ("normal", "truncated_normal"):
        return stock(initializer, *arguments, **keywords)
    narrower = copy.copy(initializer)
    narrower.scale *= _TRUNCATION**2
    return stock(narrower, *arguments, **keywords)


def _root_of_the_gain(stock: Any, initializer: Any, *arguments: Any, **keywords: Any) -> Any:
    """The gain of an orthogonal filter applied to the square of a norm."""
    gentler = copy.copy(initializer)
    gentler.gain **= 0.5
    return stock(gentler, *arguments, **keywords)


for _kind in "DeltaOrthogonal", "Orthogonal1D", "Orthogonal2D", "Orthogonal3D":
    replaces(getattr(init_ops, f"Convolution{_kind}"), "__call__", before="1.13")(_root_of_the_gain)


@replaces(current.orthogonal_initializer, "__call__", since="1.0", before="1.4")
def _early_orthogonal(stock: Any, own: Any, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
    """1.2 and 1.3 filled a wide matrix up with zeros."""
    dtype, shape = dtype or own.dtype, current.TensorShape(shape).as_list()
    if before("1.2") or len(shape) < 2:
        return orthogonal_initializer(own.gain, dtype, own.seed)(shape)
    rows, columns = math.prod(shape[:-1]), shape[-1]
    basis, triangle = tf.qr(tf.random_normal((rows, columns), dtype=dtype, seed=own.seed))
    side = tf.minimum(rows, columns)
    diagonal = tf.diag_part(triangle[:side, :side])
    basis *= diagonal / tf.abs(diagonal)
    if rows < columns:
        basis = tf.concat([basis, tf.zeros([rows, columns - rows], dtype)], 1)
    return own.gain * tf.reshape(basis, shape)


def _after_the_variable(initializer: Any) -> Any:
    """0.12 built the Variable op before its initial value."""

    def initialize(shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        count_ops(1)
        value = initializer(shape, dtype=dtype, partition_info=partition_info)
        count_ops(-1)
        return value

    return initialize


@replaces(variable_scope._VariableStore, "_get_partitioned_variable", before="1.0")
def _get_partitioned_variable(stock: Any, *arguments: Any, **options: Any) -> Any:
    if options.get("initializer") is None and current.as_dtype(options["dtype"]).is_floating:
        options["initializer"] = current.uniform_unit_scaling_initializer()
    return stock(*arguments, **options)


@replaces(variable_scope._VariableStore, "_get_single_variable")
def _get_single_variable(stock: Any, store: Any, **options: Any) -> Any:
    """Today's asks a regularizer twice, and collects a stand-in for its loss."""
    regularizer, is_new = options.pop("regularizer", None), options["name"] not in store._vars
    if before("1.0"):
        initializer = options.get("initializer")
        if initializer is None and current.as_dtype(options["dtype"]).is_floating:
            initializer = current.uniform_unit_scaling_initializer()
        initializer = initializer() if isinstance(initializer, type) else initializer
        if callable(initializer) and options.get("shape") is not None:
            options["initializer"] = _after_the_variable(initializer)
    variable = stock(store, **options)
    if regularizer and is_new:
        with current.colocate_with(variable), tf.name_scope(f"{options['name']}/Regularizer/"):
            with current.control_dependencies(None):  # A cell makes its variables inside a loop.
                loss = regularizer(variable)
        if loss is not None:
            tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable


@replaces(RefVariable, "initialized_value", before="1.1")
def _initialized_value(stock: Any, variable: Any) -> Any:
    with tf.control_dependencies(None), tf.control_dependencies([variable.initializer]):
        return tf.identity(variable._ref())


@replaces(RefVariable, "initialized_value", before="1.3")
def _noting_the_value(stock: Any, variable: Any) -> Any:
    value = stock(variable)
    value._tf1compat_is_initialized = True
    return value


@replaces(variables, "_try_guard_against_uninitialized_dependencies", before="1.3")
def _guard_only_races(stock: Any, name: str, initial_value: Any) -> Any:
    """The guard copies the ops behind an initial value, with their random draws. These releases had none."""
    pending, seen = [initial_value], set()
    while pending and not pending[-1].op.type.startswith("Variable"):
        tensor = pending.pop()
        if tensor.name not in seen and not hasattr(tensor, "_tf1compat_is_initialized"):
            seen.add(tensor.name)
            pending += tensor.op.inputs
    if not pending:
        return initial_value
    with counted_as(0):
        return stock(name, initial_value)


_OLD_ORDER = """initial_value trainable collections validate_shape caching_device name variable_def dtype expected_shape
import_scope constraint use_resource synchronization aggregation shape""".split()


@change()
def _keep_the_order_of_arguments() -> None:
    """Today's third positional argument is validate_shape."""
    make = current.Variable._variable_call.__func__

    def call(cls: type, *arguments: Any, **keywords: Any) -> Any:
        return make(cls, **dict(zip(_OLD_ORDER, arguments)), **keywords) if cls is current.Variable else None

    patch.assign(current.Variable, "_variable_call", classmethod(call))


@change()
def _give_resources_an_initialized_value() -> None:
    """Today only reference variables have it."""

    def initialized_value(variable: Any) -> Any:
        with current.init_scope():
            return tf.cond(variable.is_initialized(), variable.read_value, lambda: variable.initial_value)

    patch.assign(ResourceVariable, "initialized_value", initialized_value)


@replaces(variable_scope.variable_scope, "__init__", before="1.1")
def _open_scope(stock: Any, opening: Any, name_or_scope: Any, *more: Any, **named: Any) -> None:
    """With a scope object, `reuse=False` switched reuse off. Programs did that to let an optimizer make its slots."""
    if named.get("reuse") is False and isinstance(name_or_scope, variable_scope.VariableScope):
        name_or_scope = copy.copy(name_or_scope)
        name_or_scope._reuse = False
    stock(opening, name_or_scope, *more, **named)


@provides("train.match_filenames_once", before="1.1")
def match_filenames_once(pattern: Any, name: str | None = None) -> Any:
    """Its variable was a global one, so it was initialized and saved with the weights."""
    files = current.train.match_filenames_once(pattern, name)
    current.get_collection_ref(current.GraphKeys.LOCAL_VARIABLES).remove(files)
    current.add_to_collection(current.GraphKeys.GLOBAL_VARIABLES, files)
    return files
