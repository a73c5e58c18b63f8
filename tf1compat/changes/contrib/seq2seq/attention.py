"""The attention mechanisms: a memory, and how much of each step a query attends to."""

from typing import Any

import numpy as np

from tf1compat.backend.active import since, within
from tf1compat.changes.contrib.seq2seq import scores
from tf1compat.changes.contrib.seq2seq.decoding import member
from tf1compat.changes.contrib.seq2seq.scores import private
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.changes.rnn.shapes import size_of, zero_states
from tf1compat.seeds.counter import doubt


@member
class AttentionMechanism:
    pass


@private
def _prepare_memory(memory: Any, memory_sequence_length: Any = None, check_inner_dims_defined: bool = True) -> Tensor:
    """Zeroes the steps past each sequence's end."""
    memory = tf.convert_to_tensor(memory, name="memory")
    if check_inner_dims_defined and not memory.shape[2:].is_fully_defined():
        raise ValueError(
            f"Expected memory {memory.name} to have fully defined inner dims, but saw shape: {memory.shape}"
        )
    if memory_sequence_length is None and since("1.14"):
        return memory
    inner_ones = tf.ones(memory.shape.ndims - 2, tf.int32)
    batch = size_of(memory, 0) if within("1.2", "1.14") else None
    if memory_sequence_length is None:
        return memory
    lengths = tf.convert_to_tensor(memory_sequence_length, name="memory_sequence_length")
    is_real = tf.sequence_mask(lengths, tf.shape(memory)[1], memory.dtype)
    message = "There must be one memory_sequence_length for each memory of the batch."
    with tf.control_dependencies(
        [] if batch is None else [tf.assert_equal(size_of(lengths, 0), batch, message=message)]
    ):
        return memory * tf.reshape(is_real, tf.concat((tf.shape(is_real), inner_ones), 0))


@private
def _maybe_mask_score(score: Tensor, memory_sequence_length: Any = None, score_mask_value: Any = None) -> Tensor:
    if memory_sequence_length is None:
        return score
    message = "All values in memory_sequence_length must be greater than zero."
    with tf.control_dependencies([tf.assert_positive(memory_sequence_length, message=message)]):
        is_real = tf.sequence_mask(memory_sequence_length, tf.shape(score)[1])
        return tf.where(is_real, score, score_mask_value * tf.ones_like(score))


@private
class _BaseAttentionMechanism(AttentionMechanism):
    def __init__(
        self,
        query_layer: Any,
        memory: Any,
        probability_fn: Any,
        memory_sequence_length: Any = None,
        memory_layer: Any = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: Any = None,
        custom_key_value_fn: Any = None,
        name: Any = None,
    ) -> None:
        if not callable(probability_fn):
            raise TypeError(f"probability_fn must be callable, saw type: {type(probability_fn).__name__}")
        hidden = -np.inf if score_mask_value is None else score_mask_value
        self._query_layer, self._memory_layer, self._name = query_layer, memory_layer, name
        self._probability_fn = lambda score, state: probability_fn(
            _maybe_mask_score(score, memory_sequence_length, hidden), state
        )
        with tf.name_scope(name, "BaseAttentionMechanismInit"):
            self._values = _prepare_memory(memory, memory_sequence_length, check_inner_dims_defined)
            self._keys = memory_layer(self._values) if memory_layer else self._values
            if custom_key_value_fn is not None:
                self._keys, self._values = custom_key_value_fn(self._keys, self._values)
            self._batch_size, self._alignments_size = size_of(self._keys, 0), size_of(self._keys, 1)
        self.dtype = self._keys.dtype.name

    query_layer = property(lambda self: self._query_layer)
    memory_layer = property(lambda self: self._memory_layer)
    keys = property(lambda self: self._keys)
    values = property(lambda self: self._values)
    batch_size = property(lambda self: self._batch_size)
    alignments_size = state_size = property(lambda self: self._alignments_size)

    def initial_alignments(self, batch_size: Any, dtype: Any) -> Tensor:
        return zero_states(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: Any, dtype: Any) -> Tensor:
        return zero_states(self.state_size, batch_size, dtype)


class _Scored(_BaseAttentionMechanism):
    """Luong's product of query and keys, or with `_is_additive`, Bahdanau's small network."""

    _scope = ""
    _is_additive = _scale = _normalize = False
    _score_bias_init: Any = None

    def _set_up(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any,
        probabilities: Any,
        dtype: Any = None,
        **options: Any,
    ) -> None:
        query, keys = (
            tf.layers.Dense(num_units, use_bias=False, name=f"{role}_layer", dtype=dtype)
            for role in ("query", "memory")
        )
        super().__init__(
            query if self._is_additive else None, memory, probabilities, memory_sequence_length, keys, **options
        )
        self._num_units = num_units

    def __call__(self, query: Tensor, state: Any = None, previous_alignments: Any = None) -> Any:
        with tf.variable_scope(None, self._scope, [query]):
            if self._is_additive:
                score = scores.bahdanau(self.query_layer(query), self._keys, self._normalize)
            else:
                score = scores.luong(query, self._keys, self._scale)
            if self._score_bias_init is not None:
                score += tf.get_variable("attention_score_bias", dtype=query.dtype, initializer=self._score_bias_init)
        alignments = self._probability_fn(score, previous_alignments if state is None else state)
        return (alignments, alignments) if since("1.6") else alignments


def _ignoring_state(probability_fn: Any) -> Any:
    return lambda score, _: (probability_fn or tf.nn.softmax)(score)


@provides("contrib.seq2seq.{}", since="1.2")
class LuongAttention(_Scored):
    _scope = "luong_attention"

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Any = None,
        name: Any = "LuongAttention",
        **options: Any,
    ) -> None:
        self._set_up(num_units, memory, memory_sequence_length, _ignoring_state(probability_fn), name=name, **options)
        self._scale = scale


@provides("contrib.seq2seq.{}", since="1.2")
class BahdanauAttention(_Scored):
    _scope, _is_additive = "bahdanau_attention", True

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Any = None,
        name: Any = "BahdanauAttention",
        **options: Any,
    ) -> None:
        self._set_up(num_units, memory, memory_sequence_length, _ignoring_state(probability_fn), name=name, **options)
        self._normalize = normalize


@member
def hardmax(logits: Any, name: Any = None) -> Tensor:
    with tf.name_scope(name, "Hardmax", [logits]):
        logits = tf.convert_to_tensor(logits, name="logits")
        return tf.one_hot(tf.argmax(logits, -1), size_of(logits, -1), dtype=logits.dtype)


@member
def safe_cumprod(x: Any, *args: Any, **kwargs: Any) -> Tensor:
    x = tf.convert_to_tensor(x, name="x")
    return tf.exp(tf.cumsum(tf.log(tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1)), *args, **kwargs))


@member
def monotonic_attention(p_choose_i: Any, previous_attention: Any, mode: str) -> Tensor:
    chance, previous = tf.convert_to_tensor(p_choose_i), tf.convert_to_tensor(previous_attention)
    if mode == "recursive":
        passed = tf.concat([tf.ones_like(chance[:, :1]), 1 - chance[:, :-1]], 1)
        steps = [tf.transpose(passed), tf.transpose(previous)]
        return chance * tf.transpose(
            tf.scan(lambda reach, step: step[0] * reach + step[1], steps, tf.zeros_like(chance[:, 0]))
        )
    if mode == "parallel":
        passed = safe_cumprod(1 - chance, axis=1, exclusive=True)
        return chance * passed * tf.cumsum(previous / tf.clip_by_value(passed, 1e-10, 1.0), axis=1)
    if mode == "hard":
        chance *= tf.cumsum(previous, axis=1)
        return chance * tf.cumprod(1 - chance, axis=1, exclusive=True)
    raise ValueError("mode must be 'recursive', 'parallel', or 'hard'.")


class _Monotonic(_Scored):
    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        normalize: bool = False,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: Any = None,
        score_bias_init: float = 0.0,
        mode: str = "parallel",
        **options: Any,
    ) -> None:
        doubt("monotonic attention")

        def probabilities(score: Tensor, previous: Tensor) -> Tensor:
            if sigmoid_noise > 0:
                score += sigmoid_noise * tf.random_normal(tf.shape(score), dtype=score.dtype, seed=sigmoid_noise_seed)
            return monotonic_attention(
                tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score), previous, mode
            )

        self._set_up(num_units, memory, memory_sequence_length, probabilities, **options)
        self._scale, self._normalize, self._score_bias_init = scale, normalize, score_bias_init

    def initial_alignments(self, batch_size: Any, dtype: Any) -> Tensor:
        return tf.one_hot(tf.zeros([batch_size], tf.int32), self._alignments_size, dtype=dtype)

    initial_state = initial_alignments


@member
class LuongMonotonicAttention(_Monotonic):
    _scope = "luong_monotonic_attention"


@member
class BahdanauMonotonicAttention(_Monotonic):
    _scope, _is_additive = "bahdanau_monotonic_attention", True
