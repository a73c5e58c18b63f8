"""Sparsemax (Martins and Astudillo, 2016): the projection of each row onto the probability simplex."""

from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


@provides("contrib.sparsemax.sparsemax")
def sparsemax(logits: Any, name: str | None = None) -> Any:
    with tf.name_scope(name, "sparsemax", [logits]):
        logits = tf.convert_to_tensor(logits, name="logits")
        descending = tf.nn.top_k(logits, tf.shape(logits)[1]).values
        counts = tf.cast(tf.range(1, tf.shape(logits)[1] + 1), logits.dtype)
        threshold = tf.reduce_max((tf.cumsum(descending, 1) - 1) / counts, 1, keepdims=True)
        return tf.nn.relu(logits - threshold)


@provides("contrib.sparsemax.sparsemax_loss")
def sparsemax_loss(logits: Any, sparsemax: Any, labels: Any, name: str | None = None) -> Any:
    with tf.name_scope(name, "sparsemax_loss", [logits, sparsemax, labels]):
        logits, predicted, labels = map(tf.convert_to_tensor, (logits, sparsemax, labels))
        if before("1.13"):
            logits -= tf.reduce_mean(logits, 1, keepdims=True)
        zeros = tf.zeros_like(logits)
        support = tf.where((predicted > 0) | tf.is_nan(predicted), predicted * (logits - 0.5 * predicted), zeros)
        truth = tf.where(tf.equal(labels, 0) & tf.is_inf(logits), zeros, labels * (0.5 * labels - logits))
        return tf.reduce_sum(support + truth, 1)
