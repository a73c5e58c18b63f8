"""tf.contrib.crf: a linear-chain conditional random field."""

from typing import Any

import numpy as np

from tf1compat.backend.active import since
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import RNNCell
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.changes.rnn.dynamic import dynamic_rnn

member = provides("contrib.crf.{}")


def _masked_sum(scores: Tensor, lengths: Any) -> Tensor:
    return tf.reduce_sum(scores * tf.sequence_mask(lengths, tf.shape(scores)[1], scores.dtype), 1)


@member
def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: Any) -> Tensor:
    tags = tf.cast(tag_indices, tf.int32)
    positions = tf.reshape(tf.range(tf.size(tags)) * tf.shape(inputs)[2], tf.shape(tags))
    return _masked_sum(tf.gather(tf.reshape(inputs, [-1]), positions + tags), sequence_lengths)


@member
def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> Tensor:
    tags = tf.cast(tag_indices, tf.int32)
    moves = tags[:, :-1] * tf.shape(transition_params)[0] + tags[:, 1:]
    return _masked_sum(
        tf.gather(tf.reshape(transition_params, [-1]), moves), tf.convert_to_tensor(sequence_lengths) - 1
    )


@member
def crf_sequence_score(inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> Tensor:
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


@member
def crf_multitag_sequence_score(inputs: Any, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any) -> Tensor:
    return crf_log_norm(
        tf.where(tag_bitmap, inputs, tf.fill(tf.shape(inputs), -np.inf)), sequence_lengths, transition_params
    )


class _TagCell(RNNCell):
    def __init__(self, transition_params: Any) -> None:
        super().__init__()
        self._transition_params = tf.expand_dims(transition_params, 0)
        self._num_tags = self._transition_params.shape[1].value

    state_size = output_size = property(lambda self: self._num_tags)

    def _through_each_tag(self, state: Tensor) -> Tensor:
        return tf.expand_dims(state, 2) + self._transition_params


@member
class CrfForwardRnnCell(_TagCell):
    def __call__(self, inputs: Tensor, state: Tensor, scope: Any = None) -> tuple[Tensor, Tensor]:
        totals = inputs + tf.reduce_logsumexp(self._through_each_tag(state), [1])
        return totals, totals


@member
class CrfDecodeForwardRnnCell(_TagCell):
    def __call__(self, inputs: Tensor, state: Tensor, scope: Any = None) -> tuple[Tensor, Tensor]:
        scores = self._through_each_tag(state)
        return tf.to_int32(tf.argmax(scores, 1)), inputs + tf.reduce_max(scores, [1])


@member
class CrfDecodeBackwardRnnCell(RNNCell):
    state_size = output_size = 1

    def __init__(self, num_tags: int) -> None:
        super().__init__()
        self._num_tags = num_tags

    def __call__(self, inputs: Tensor, state: Tensor, scope: Any = None) -> tuple[Tensor, Tensor]:
        rows = tf.range(tf.shape(inputs)[0])
        earlier = tf.expand_dims(tf.gather_nd(inputs, tf.stack([rows, state[:, 0]], 1)), 1)
        return earlier, earlier


def _run(cell: Any, inputs: Tensor, lengths: Tensor, state: Tensor, dtype: Any) -> Any:
    """One spare step keeps the loop from being empty, for sequences of a single tag."""
    padded = tf.pad(inputs, [[0, 0], [0, 1], [0, 0]])
    outputs, state = dynamic_rnn(cell, padded, lengths, state, dtype)
    return outputs[:, :-1], state


@member
def crf_log_norm(inputs: Any, sequence_lengths: Any, transition_params: Any) -> Tensor:
    inputs, lengths = tf.convert_to_tensor(inputs), tf.convert_to_tensor(sequence_lengths)
    cell = CrfForwardRnnCell(transition_params)
    norm = tf.reduce_logsumexp(
        _run(cell, inputs[:, 1:], tf.maximum(lengths - 1, 0), inputs[:, 0], inputs.dtype)[1], [1]
    )
    return tf.where(lengths > 0, norm, tf.zeros_like(norm)) if since("1.9") else norm


@member
def crf_log_likelihood(inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any = None) -> Any:
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [inputs.shape[2].value] * 2)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


@member
def crf_decode(potentials: Any, transition_params: Any, sequence_length: Any) -> tuple[Tensor, Tensor]:
    potentials, lengths = tf.convert_to_tensor(potentials), tf.convert_to_tensor(sequence_length)
    moves = tf.maximum(lengths - 1, 0)
    pointers, scores = _run(
        CrfDecodeForwardRnnCell(transition_params), potentials[:, 1:], moves, potentials[:, 0], tf.int32
    )
    last = tf.expand_dims(tf.to_int32(tf.argmax(scores, 1)), 1)
    backward = CrfDecodeBackwardRnnCell(potentials.shape[2].value)
    earlier = _run(backward, tf.reverse_sequence(pointers, moves, 1), moves, last, tf.int32)[0]
    return tf.reverse_sequence(tf.concat([last, earlier[:, :, 0]], 1), lengths, 1), tf.reduce_max(scores, 1)


@member
def viterbi_decode(score: Any, transition_params: Any) -> tuple[list[Any], Any]:
    """On NumPy arrays, for one sequence."""
    score = np.asarray(score)
    best, pointers = score[0], []
    for step in score[1:]:
        through = best[:, None] + transition_params
        pointers.append(through.argmax(0).astype(np.int32))
        best = (step + through.max(0)).astype(score.dtype)
    path = [best.argmax()]
    for pointer in reversed(pointers):
        path.append(pointer[path[-1]])
    return path[::-1], best.max()
