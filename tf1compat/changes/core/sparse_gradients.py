"""Which gradients were sparse, and which rows they had.

It matters because `clip_by_global_norm` counts a row once for each time that it occurs, and because most optimizers
leave alone the rows that a sparse gradient lacks.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before
from tf1compat.backend.internals import backprop_util, embedding_ops, math_ops, ops
from tf1compat.changes.registry import provides, replaces

_TOOK_DENSE = {"Add", "AddV2", "Sub", *["Cast"] * before("1.11")}
_GAVE_DENSE = {"GatherNd", "ResourceGatherNd"} if before("1.5") else set()


def as_dense(gradient: Any) -> Any:
    return tf.convert_to_tensor(gradient) if isinstance(gradient, tf.IndexedSlices) else gradient


@provides("identity")
def identity(input: Any, name: str | None = None) -> Any:
    return tf.identity(as_dense(input), name)


@provides("stop_gradient")
def stop_gradient(input: Any, name: str | None = None) -> Any:
    return tf.stop_gradient(as_dense(input), name)


@provides("cast", before="1.11")
@replaces(math_ops, "cast", before="1.11")
def cast(stock: Any, x: Any, dtype: Any, name: str | None = None) -> Any:
    if not isinstance(x, tf.IndexedSlices):
        return stock(x, dtype, name)
    with tf.name_scope(name, "Cast") as scope:
        return stock(tf.convert_to_tensor(x, name="x"), dtype, scope)


@replaces(ops, "get_gradient_function")
def _with_old_kinds(stock: Any, operation: Any) -> Any:
    function = stock(operation)
    if function is not None and operation.type in _TOOK_DENSE:
        return lambda op, gradient: function(op, as_dense(gradient))
    if function is not None and operation.type in _GAVE_DENSE:
        return lambda op, gradient: list(map(as_dense, function(op, gradient)))
    return function


@replaces(backprop_util, "AggregateIndexedSlicesGradients", before="1.15")
def _joined(stock: Any, gradients: list[Any]) -> Any:
    """Of a dense and a sparse one, the dense one was made sparse."""
    gradients = [gradient for gradient in gradients if gradient is not None]
    return stock(math_ops._as_indexed_slices_list(gradients) if len(gradients) > 1 else gradients)


@replaces(embedding_ops, "embedding_lookup_sparse_impl", before="1.9")
def _each_weighted_id_by_itself(
    stock: Any,
    tables: Any,
    segments: Any,
    weights: Any,
    ids: Any,
    combiner: str,
    is_plain: bool,
    max_norm: Any,
    *rest: Any,
) -> Any:
    if not is_plain:
        tables = [embedding_ops.embedding_lookup(tables, ids, partition_strategy=rest[1], max_norm=max_norm)]
        ids, max_norm = tf.range(tf.size(ids, out_type=ids.dtype)), None
    return stock(tables, segments, weights, ids, combiner, is_plain, max_norm, *rest)
