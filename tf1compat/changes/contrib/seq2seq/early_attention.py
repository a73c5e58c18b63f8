"""The attention of 1.1, whose mechanisms gave scores and had no scope of their own."""

import collections
from typing import Any

from tf1compat.changes.contrib.seq2seq import scores
from tf1compat.changes.contrib.seq2seq.attention import AttentionMechanism, _prepare_memory
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import RNNCell, assert_like_rnncell, zero_state_scope
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.shapes import zero_states

member = provides("contrib.seq2seq.{}", before="1.2")


class _Mechanism(AttentionMechanism):
    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        attention_r_initializer: Any = None,
        name: Any = None,
    ) -> None:
        self._num_units, self._normalize = num_units, normalize
        self.query_layer, self.memory_layer = (
            tf.layers.Dense(num_units, name=f"{role}_layer") for role in ("query", "memory")
        )
        with tf.name_scope(name, "BaseAttentionMechanismInit"):
            self.values = _prepare_memory(memory, memory_sequence_length)
            self.keys = self.memory_layer(self.values)
            if normalize:
                offset = 0 if attention_r_initializer is None else attention_r_initializer
                self._first_offset = tf.convert_to_tensor(offset, self.values.dtype)

    def _shifted(self, score: Tensor) -> Tensor:
        return score + tf.get_variable("attention_r", dtype=score.dtype, initializer=self._first_offset)


@member
class LuongAttention(_Mechanism):
    def __call__(self, query: Tensor) -> Tensor:
        if self._normalize:
            return self._shifted(scores.product(query, self.keys, scores.first_length(self._num_units, query.dtype)))
        return scores.product(query, self.keys)


@member
class BahdanauAttention(_Mechanism):
    def __call__(self, query: Tensor) -> Tensor:
        score = scores.bahdanau(self.query_layer(query), self.keys, self._normalize)
        return self._shifted(score) if self._normalize else score


@member
class DynamicAttentionWrapperState(collections.namedtuple("DynamicAttentionWrapperState", ("cell_state", "attention"))):
    pass


@member
class DynamicAttentionWrapper(RNNCell):
    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_size: int,
        cell_input_fn: Any = None,
        probability_fn: Any = None,
        output_attention: bool = True,
        name: Any = None,
    ) -> None:
        assert_like_rnncell("cell", cell)
        if not isinstance(attention_mechanism, AttentionMechanism):
            raise TypeError(f"attention_mechanism must be an AttentionMechanism, not {attention_mechanism!r}")
        self._cell, self._attention_size = cell, attention_size
        self._attention_mechanism: Any = attention_mechanism
        self._name = name
        self._attention_layer = tf.layers.Dense(attention_size, bias_initializer=None)
        self._cell_input_fn = cell_input_fn or (lambda inputs, attention: tf.concat([inputs, attention], -1))
        self._probability_fn, self._output_attention = probability_fn or tf.nn.softmax, output_attention

    @property
    def output_size(self) -> Nest:
        return self._attention_size

    @property
    def state_size(self) -> Nest:
        return DynamicAttentionWrapperState(self._cell.state_size, self._attention_size)

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        with zero_state_scope(self, batch_size):
            inner = self._cell.zero_state(batch_size, dtype)
            return DynamicAttentionWrapperState(inner, zero_states(self._attention_size, batch_size, dtype))

    def __call__(self, inputs: Tensor, state: Any, scope: Any = None) -> tuple[Tensor, Nest]:  # type: ignore[override]
        if scope is not None:
            raise NotImplementedError("DynamicAttentionWrapper takes no scope")
        output, cell_state = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        shares = tf.expand_dims(self._probability_fn(self._attention_mechanism(output)), 1)
        context = tf.squeeze(tf.matmul(shares, self._attention_mechanism.values), [1])
        attention = self._attention_layer(tf.concat([output, context], 1))
        return attention if self._output_attention else output, DynamicAttentionWrapperState(cell_state, attention)
