"""Losses and metrics whose values changed after 1.4."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, within
from tf1compat.backend.internals import losses_impl, metrics_impl
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import counted_as

if before("1.13"):

    @replaces(losses_impl, "_safe_mean")
    def _mean_or_zero(stock: Any, losses: Any, num_present: Any) -> Any:
        total = tf.reduce_sum(losses)
        with counted_as(11 + 2 * within("1.6", "1.8")):
            return tf.div_no_nan(total, num_present, name="value")


@provides("python.ops.losses.losses_impl._safe_div", "python.ops.metrics_impl._safe_div", before="1.13")
def _ratio(numerator: Any, denominator: Any, name: Any = None) -> Any:
    is_positive = tf.greater(denominator, 0)
    return tf.where(is_positive, tf.div_no_nan(numerator, denominator), tf.zeros_like(numerator), name)


@provides("losses.mean_pairwise_squared_error", before="1.6")
def mean_pairwise_squared_error(
    labels: Any, predictions: Any, weights: Any = 1.0, scope: Any = None, loss_collection: Any = "losses"
) -> Any:
    """It divided by n * n pairs, where today's divides by n * (n - 1)."""
    with tf.name_scope(scope, "mean_pairwise_squared_error", (predictions, labels, weights)):
        weights, labels, predictions = map(tf.to_float, (weights, labels, predictions))
        predictions.shape.assert_is_compatible_with(labels.shape)
        errors = predictions - labels
        axes = tf.range(1, tf.rank(errors))
        present = losses_impl._num_present(errors, weights, per_batch=True)
        squares, sums = tf.reduce_sum(tf.square(errors), axes, True), tf.reduce_sum(errors, axes, True)
        each = 2.0 * _ratio(squares, present) - 2.0 * _ratio(tf.square(sums), tf.square(present))
        loss = tf.reduce_sum(each * weights)
        loss = tf.where(tf.reduce_sum(present) > 0, loss, tf.zeros_like(loss), name="value")
        tf.losses.add_loss(loss, loss_collection)
        return loss


def _collected(value: Any, collections: Any) -> Any:
    tf.add_to_collections(collections or (), value)
    return value


def _from_confusion(kind: str, default_name: str) -> Any:
    def metric(
        labels: Any,
        predictions: Any,
        num_classes: int,
        weights: Any = None,
        metrics_collections: Any = None,
        updates_collections: Any = None,
        name: Any = None,
    ) -> Any:
        """A class that never occurred counted as 0, where today's leaves it out."""
        with tf.variable_scope(name, default_name, (predictions, labels, weights)):
            predictions.shape.assert_is_compatible_with(labels.shape)
            total, update = metrics_impl._streaming_confusion_matrix(labels, predictions, num_classes, weights)
            right, actual = tf.to_float(tf.diag_part(total)), tf.to_float(tf.reduce_sum(total, 1))
            whole = actual + tf.to_float(tf.reduce_sum(total, 0)) - right if kind == "iou" else actual
            value = tf.reduce_mean(_ratio(right, whole), name=default_name)
            return _collected(value, metrics_collections), _collected(update, updates_collections)

    return metric


provides("metrics.mean_iou", before="1.5")(_from_confusion("iou", "mean_iou"))
provides("metrics.mean_per_class_accuracy", before="1.6")(_from_confusion("accuracy", "mean_accuracy"))


@provides("metrics.mean_tensor", before="1.7")
def mean_tensor(
    values: Any, weights: Any = None, metrics_collections: Any = None, updates_collections: Any = None, name: Any = None
) -> Any:
    """Weights that summed to less than 1 counted as 1."""
    mean, update = current.metrics.mean_tensor(values, weights, name=name)
    with tf.name_scope(mean.op.name.rpartition("/")[0] + "/"):
        total, count = tf.local_variables()[-2:]
        mean = tf.truediv(total, tf.maximum(count, 1), "value")
        with tf.control_dependencies([update]):
            update = tf.truediv(total.read_value(), tf.maximum(count.read_value(), 1), "update_op")
    return _collected(mean, metrics_collections), _collected(update, updates_collections)
