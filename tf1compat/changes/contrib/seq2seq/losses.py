"""Weighted cross entropy over a batch of sequences."""

from typing import Any

from tf1compat.backend.active import since
from tf1compat.changes.contrib.seq2seq.decoding import member
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor


@member
def sequence_loss(
    logits: Tensor,
    targets: Tensor,
    weights: Tensor,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Any = None,
    name: Any = None,
) -> Tensor:
    for what, tensor, rank in ("Logits", logits, 3), ("Targets", targets, 2), ("Weights", weights, 2):
        if len(tensor.get_shape()) != rank:
            raise ValueError(f"{what} must be a [batch_size x sequence_length{' x logits' * (rank - 2)}] tensor")
    averaged = [axis for axis, wanted in enumerate([average_across_batch, average_across_timesteps]) if wanted]
    summed = [axis for axis, wanted in enumerate([sum_over_batch, sum_over_timesteps]) if wanted]
    if averaged and summed:
        raise ValueError("average_across_* and sum_over_* cannot be set to True at the same time.")
    with tf.name_scope(name, "sequence_loss", [logits, targets, weights]):
        rows, labels = tf.reshape(logits, [-1, tf.shape(logits)[2]]), tf.reshape(targets, [-1])
        each = _cross_entropy(softmax_loss_function, labels, rows) * tf.reshape(weights, [-1])
        axes = averaged or summed
        if len(axes) < 2:
            shape = tf.shape(logits)[:2] if since("1.14") else [tf.shape(logits)[0], tf.shape(logits)[1]]
            each = tf.reshape(each, shape)
        if not axes:
            return each
        along = axes if len(axes) < 2 else None
        total = tf.reduce_sum(each, along)
        size = tf.reduce_sum(weights, along) if averaged else tf.cast(tf.count_nonzero(weights, along), each.dtype)
        return tf.div_no_nan(total, size) if since("1.14") else total / (size + 1e-12)


def _cross_entropy(function: Any, labels: Tensor, logits: Tensor) -> Tensor:
    if function is None or since("1.2"):
        return (function or tf.nn.sparse_softmax_cross_entropy_with_logits)(labels=labels, logits=logits)
    return function(labels, logits) if since("1.1") else function(logits, labels)


@provides("contrib.seq2seq.python.ops.loss.{}")
class SequenceLoss:
    """`sequence_loss` with the arguments of a Keras loss."""

    def __init__(
        self,
        average_across_timesteps: bool = False,
        average_across_batch: bool = False,
        sum_over_timesteps: bool = True,
        sum_over_batch: bool = True,
        softmax_loss_function: Any = None,
        name: Any = None,
    ) -> None:
        self.name, self.softmax_loss_function = name, softmax_loss_function
        self._reductions = average_across_timesteps, average_across_batch, sum_over_timesteps, sum_over_batch

    def __call__(self, y_true: Tensor, y_pred: Tensor, sample_weight: Any = None) -> Tensor:
        return sequence_loss(y_pred, y_true, sample_weight, *self._reductions, self.softmax_loss_function, self.name)
