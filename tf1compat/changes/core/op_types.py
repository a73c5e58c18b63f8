"""Functions that today build a later version of their op. Device functions and graph scans test for the old types."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import (
    array_ops,
    custom_gradient,
    gen_array_ops,
    gen_lookup_ops,
    gen_math_ops,
    gen_nn_ops,
    gen_state_ops,
    math_ops,
)
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import counted_as


@replaces(gen_state_ops, "variable_v2", before="1.0")
def _variable(stock: Any, shape: Any, **options: Any) -> Any:
    variable = gen_state_ops.variable(shape, **options)
    variable.set_shape(shape)
    return variable


@replaces(custom_gradient, "custom_gradient")
def _plain_tanh(stock: Any, f: Any = None) -> Any:
    """For doubles, today's `tanh` wraps its op in a gradient of its own, which takes several ops."""
    is_tanh = getattr(f, "__module__", "") == math_ops.__name__ and "tanh" in f.__name__
    return (lambda x: f(x)[0]) if is_tanh else stock(f)


def _named_after_its_scope(stock: Any, *arguments: Any, name: Any = None, **keywords: Any) -> Any:
    """Today's tables give no name, and call it in the scope whose name it had."""
    graph = tf.get_default_graph()
    if name is None and (scope := graph.get_name_scope()) and scope not in graph._nodes_by_name:
        name = f"{scope}/"
    return stock(*arguments, name=name, **keywords)


for _name in "lookup_table_find_v2", "lookup_table_size_v2":
    replaces(gen_lookup_ops, _name, before="1.14")(_named_after_its_scope)


@replaces(gen_math_ops, "add_v2", before="1.15")
def _add(stock: Any, x: Any, y: Any, name: Any = None) -> Any:
    is_new_type = getattr(x, "dtype", None) in (tf.uint16, tf.uint32, tf.uint64)
    return (stock if is_new_type else gen_math_ops.add)(x, y, name=name)


@provides("matmul", before="1.14")
@replaces(math_ops, "matmul", before="1.14")
def matmul(stock: Any, a: Any, b: Any, *arguments: Any, **keywords: Any) -> Any:
    """Where one operand was a matrix, so was the other."""
    ranks = [value.shape.ndims if isinstance(value, (tf.Tensor, tf.Variable)) else 2 for value in (a, b)]
    if set(ranks) == {None, 2}:
        return _matrix_product(a, b, *arguments, **keywords)
    return stock(a, b, *arguments, **keywords)


def _matrix_product(
    a: Any,
    b: Any,
    transpose_a: bool = False,
    transpose_b: bool = False,
    adjoint_a: bool = False,
    adjoint_b: bool = False,
    a_is_sparse: bool = False,
    b_is_sparse: bool = False,
    name: Any = None,
    **gradient_marks: bool,
) -> Any:
    """Today's gradient functions mark their products, for XLA."""
    with tf.name_scope(name, "MatMul", [a, b]) as scope:
        a, b = tf.convert_to_tensor(a, name="a"), tf.convert_to_tensor(b, name="b")
        a, b = tf.conj(a) if adjoint_a else a, tf.conj(b) if adjoint_b else b
        transposes = transpose_a or adjoint_a, transpose_b or adjoint_b
        if (a_is_sparse or b_is_sparse) and a.dtype.base_dtype == tf.float32:
            return gen_math_ops.sparse_mat_mul(a, b, *transposes, a_is_sparse, b_is_sparse, name=scope)
        return gen_math_ops.mat_mul(a, b, *transposes, name=scope)


@replaces(gen_math_ops, "batch_mat_mul_v2", before="1.14")
def _batch_product(
    stock: Any, x: Any, y: Any, adj_x: Any = False, adj_y: Any = False, name: Any = None, **hints: Any
) -> Any:
    """It did not broadcast, which only TensorFlow's own functions of today may need."""
    is_alike = x.shape[:-2].is_compatible_with(y.shape[:-2])
    return (gen_math_ops.batch_mat_mul if is_alike else stock)(x, y, adj_x, adj_y, name=name)


@replaces(gen_nn_ops, "fused_batch_norm_v3", before="1.15")
def _fused_batch_norm(stock: Any, x: Any, *inputs: Any, **options: Any) -> Any:
    if x.shape.ndims == 5:
        return stock(x, *inputs, **options)
    kernel = gen_nn_ops._fused_batch_norm if x.dtype == tf.float32 else gen_nn_ops.fused_batch_norm_v2
    return *kernel(x, *inputs, **options), None


@replaces(array_ops, "broadcast_to", before="1.8")
def _broadcast(stock: Any, value: Any, shape: Any, name: Any = None) -> Any:
    """Today's gradient of a sum uses an op that these releases lacked."""
    if not getattr(getattr(value, "dtype", None), "is_floating", False):
        return stock(value, shape, name)
    with counted_as(1):
        return gen_math_ops.mul(value, gen_array_ops.fill(shape, tf.constant(1, value.dtype.base_dtype)), name)
