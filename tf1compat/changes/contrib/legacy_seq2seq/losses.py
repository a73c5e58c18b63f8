"""Cross entropy over lists of steps, and one model for each bucket of lengths."""

from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.legacy_seq2seq.decoders import member
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.conventions import Tensor


def _step_loss(logits: Tensor, targets: Tensor, function: Any) -> Tensor:
    if function is None:
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tf.reshape(targets, [-1]), logits=logits)
    if before("1.2"):
        return function(logits, targets) if before("1.0") else function(targets, logits)
    return function(labels=targets, logits=logits)


@member
def sequence_loss_by_example(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> Tensor:
    if not len(logits) == len(targets) == len(weights):
        raise ValueError(
            f"Lengths of logits, weights, and targets must be the same {len(logits)}, {len(weights)}, {len(targets)}."
        )
    with tf.name_scope(name, "sequence_loss_by_example", [*logits, *targets, *weights]):
        steps = zip(logits, targets, weights)
        total = tf.add_n([_step_loss(logit, target, softmax_loss_function) * weight for logit, target, weight in steps])
        return total / (tf.add_n(weights) + 1e-12) if average_across_timesteps else total


@member
def sequence_loss(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> Tensor:
    with tf.name_scope(name, "sequence_loss", [*logits, *targets, *weights]):
        each = sequence_loss_by_example(logits, targets, weights, average_across_timesteps, softmax_loss_function)
        total = tf.reduce_sum(each)
        return total / tf.cast(tf.shape(targets[0])[0], total.dtype) if average_across_batch else total


@member
def model_with_buckets(
    encoder_inputs: Any,
    decoder_inputs: Any,
    targets: Any,
    weights: Any,
    buckets: Any,
    seq2seq: Any,
    softmax_loss_function: Any = None,
    per_example_loss: bool = False,
    name: str | None = None,
) -> Any:
    for what, steps, side in ("encoder_inputs", encoder_inputs, 0), ("targets", targets, 1), ("weights", weights, 1):
        if len(steps) < buckets[-1][side]:
            raise ValueError(
                f"Length of {what} ({len(steps)}) must be at least that of last bucket ({buckets[-1][side]})."
            )
    loss = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs: list[Any] = []
    losses = []
    with tf.name_scope(name, "model_with_buckets", [*encoder_inputs, *decoder_inputs, *targets, *weights]):
        for encoded, decoded in buckets:
            with tf.variable_scope(tf.get_variable_scope(), reuse=True if outputs else None):
                outputs.append(seq2seq(encoder_inputs[:encoded], decoder_inputs[:decoded])[0])
                losses.append(
                    loss(outputs[-1], targets[:decoded], weights[:decoded], softmax_loss_function=softmax_loss_function)
                )
    return outputs, losses
