"""Weighted cross entropy over a batch of sequences."""

from typing import Any

from tf1compat.changes.contrib.seq2seq.decoding import member
from tf1compat.changes.faithful import tf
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
        function = softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits
        each = function(labels=tf.reshape(targets, [-1]), logits=tf.reshape(logits, [-1, tf.shape(logits)[2]]))
        each = tf.reshape(each * tf.reshape(weights, [-1]), tf.shape(logits)[:2])
        if not averaged and not summed:
            return each
        size = tf.reduce_sum(weights, averaged) if averaged else tf.count_nonzero(weights, summed, dtype=each.dtype)
        return tf.div_no_nan(tf.reduce_sum(each, averaged or summed), size)
