"""0.12 took logits first, 1.x refuses positional arguments, and today's takes labels first."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before, within
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import count_ops, own_op_count


def _named_only(function: Callable[..., Any], called: str) -> Callable[..., Any]:
    def cross_entropy(_sentinel: Any = None, labels: Any = None, logits: Any = None, **others: Any) -> tf.Tensor:
        if _sentinel is not None:
            raise ValueError(f"Only call `{called}` with named arguments (labels=..., logits=..., ...)")
        if labels is None or logits is None:
            raise ValueError("Both labels and logits must be provided.")
        return function(labels=labels, logits=logits, **others)

    return cross_entropy


def _row_by_row(labels: Any, logits: Any, name: str | None) -> tf.Tensor:
    with tf.name_scope(name, "SparseSoftmaxCrossEntropyWithLogits", [labels, logits]):
        labels = tf.convert_to_tensor(labels)
        precise = tf.cast(logits, tf.float32) if logits.dtype == tf.float16 else logits
        rows, classes = tf.reshape(precise, [-1, tf.shape(logits)[-1]]), tf.reshape(labels, [-1])
        losses = tf.raw_ops.SparseSoftmaxCrossEntropyWithLogits(features=rows, labels=classes, name=name)
        loss = tf.reshape(losses[0], tf.shape(labels))
        loss.set_shape(labels.shape)
        return tf.cast(loss, logits.dtype)


def _early_sparse_softmax(labels: Any, logits: Any, name: str | None = None) -> tf.Tensor:
    """It did not check the shapes as it ran."""
    start = own_op_count()
    of_labels, of_logits = (each.shape.ndims if tf.is_tensor(each) else None for each in (labels, logits))
    if of_logits and of_logits > 2 and of_labels in (None, of_logits - 1):
        loss = _row_by_row(labels, logits, name)
    else:
        loss = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits, name=name)
    constants = sum(not tf.is_tensor(value) for value in (labels, logits))
    is_flat = loss.op.type == "SparseSoftmaxCrossEntropyWithLogits"
    old_ops = constants + (2 if is_flat else 13 if before("1.1") else 18 + within("1.2", "1.4"))
    count_ops(start + old_ops - own_op_count())
    return loss


provides("nn.softmax_cross_entropy_with_logits_v2", before="1.13")(
    _named_only(tf.nn.softmax_cross_entropy_with_logits_v2, "softmax_cross_entropy_with_logits_v2")
)
for _kind in "softmax", "sparse_softmax", "sigmoid":
    _name = f"{_kind}_cross_entropy_with_logits"
    _function = _early_sparse_softmax if before("1.7") and _kind == "sparse_softmax" else getattr(tf.nn, _name)
    provides(f"nn.{_name}", renamed={"targets": "labels"})(_named_only(_function, _name))
