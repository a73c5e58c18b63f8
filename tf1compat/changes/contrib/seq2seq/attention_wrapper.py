"""The cell that attends to a memory after each step."""

import collections
from typing import Any, cast

from tf1compat.backend.active import since
from tf1compat.backend.rnn import nest
from tf1compat.changes.contrib.framework.helpers import with_same_shape
from tf1compat.changes.contrib.seq2seq.attention import AttentionMechanism
from tf1compat.changes.contrib.seq2seq.decoding import member
from tf1compat.changes.contrib.seq2seq.scores import private
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.base import RNNCell, assert_like_rnncell, zero_state_scope
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.shapes import is_tensor, size_of, zero_states

_FIELDS = ["cell_state", "attention", "time", "alignments", "alignment_history"] + ["attention_state"] * since("1.6")
_BATCH_MISMATCH = (
    "AttentionWrapper: the batch sizes of the memory and of the state or query do not match. With a BeamSearchDecoder, "
    "tile the memory with tf.contrib.seq2seq.tile_batch, and give zero_state batch_size * beam_width."
)


_State: Any = cast(Any, collections.namedtuple)("AttentionWrapperState", _FIELDS)


@member
class AttentionWrapperState(_State):
    def clone(self, **kwargs: Any) -> "AttentionWrapperState":
        changed = self._replace(**kwargs)
        return nest.map_structure(_shaped_like, self, changed) if since("1.6") else changed


def _shaped_like(old: Any, new: Any) -> Any:
    are_in_a_graph = is_tensor(old) and is_tensor(new) and not tf.executing_eagerly()
    return with_same_shape(old, new) if are_in_a_graph else new


@private
def _compute_attention(
    attention_mechanism: Any, cell_output: Tensor, attention_state: Any, attention_layer: Any
) -> Any:
    if since("1.6"):
        alignments, *rest = attention_mechanism(cell_output, state=attention_state)
    else:
        alignments, rest = attention_mechanism(cell_output, previous_alignments=attention_state), []
    context = tf.squeeze(tf.matmul(tf.expand_dims(alignments, 1), attention_mechanism.values), [1])
    return (
        context if attention_layer is None else attention_layer(tf.concat([cell_output, context], 1)),
        alignments,
        *rest,
    )


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, (list, tuple)) else (value,)


@member
class AttentionWrapper(RNNCell):
    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Any = None,
        output_attention: bool = True,
        initial_cell_state: Nest = None,
        name: Any = None,
        attention_layer: Any = None,
        attention_fn: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(name=name, dtype=dtype)
        assert_like_rnncell("cell", cell)
        self._is_multi, mechanisms = isinstance(attention_mechanism, (list, tuple)), _as_tuple(attention_mechanism)
        if not all(isinstance(mechanism, AttentionMechanism) for mechanism in mechanisms):
            raise TypeError("attention_mechanism must be an AttentionMechanism or a list of them")
        if attention_layer_size is not None and attention_layer is not None:
            raise ValueError("Only one of attention_layer_size and attention_layer should be set")
        widths = [mechanism.values.shape[-1].value for mechanism in mechanisms]
        layers: Any = None if attention_layer is None else _as_tuple(attention_layer)
        if attention_layer_size is not None:
            layers = [
                tf.layers.Dense(size, use_bias=False, name="attention_layer")
                for size in _as_tuple(attention_layer_size)
            ]
        if layers is not None:
            if len(layers) != len(mechanisms):
                raise ValueError(
                    f"There must be one attention layer for each mechanism, saw: {len(layers)} vs {len(mechanisms)}"
                )
            widths = [
                layer.compute_output_shape([None, cell.output_size + width])[-1].value
                for layer, width in zip(layers, widths)
            ]
        self._cell, self._attention_mechanisms, self._attention_layers = cell, mechanisms, layers
        self._attention_layer_size, self._attention_fn = sum(widths), attention_fn or _compute_attention
        self._cell_input_fn = cell_input_fn or (lambda inputs, attention: tf.concat([inputs, attention], -1))
        self._output_attention, self._alignment_history = output_attention, alignment_history
        self._initial_cell_state = None
        if initial_cell_state is not None:
            with tf.name_scope(name, "AttentionWrapperInit"):
                batch_size = size_of(nest.flatten(initial_cell_state)[-1], 0)
                self._initial_cell_state = self._checked(initial_cell_state, batch_size, "check_initial_cell_state")

    def _item_or_tuple(self, seq: Any) -> Any:
        return tuple(seq) if self._is_multi else next(iter(seq))

    def _batch_size_checks(self, batch_size: Any, error_message: str = _BATCH_MISMATCH) -> list[Any]:
        return [
            tf.assert_equal(batch_size, one.batch_size, message=error_message) for one in self._attention_mechanisms
        ]

    def _checked(self, values: Nest, batch_size: Any, name: str) -> Nest:
        with tf.control_dependencies(self._batch_size_checks(batch_size)):
            return nest.map_structure(lambda part: tf.identity(part, name=name), values)

    def _state(self, cell_state: Nest, attention: Any, time: Any, *of_each_mechanism: Any) -> AttentionWrapperState:
        rest = [self._item_or_tuple(values) for _, values in zip(_FIELDS[3:], of_each_mechanism)]
        return AttentionWrapperState(cell_state, attention, time, *rest)

    @property
    def output_size(self) -> Nest:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> Nest:
        sizes = [mechanism.alignments_size for mechanism in self._attention_mechanisms]
        histories = [size if self._alignment_history and since("1.8") else () for size in sizes]
        states = (mechanism.state_size for mechanism in self._attention_mechanisms)
        return self._state(
            self._cell.state_size, self._attention_layer_size, tf.TensorShape([]), sizes, histories, states
        )

    def zero_state(self, batch_size: Any, dtype: Any) -> Nest:
        with zero_state_scope(self, batch_size):
            state = (
                self._cell.zero_state(batch_size, dtype)
                if self._initial_cell_state is None
                else self._initial_cell_state
            )
            state = self._checked(state, batch_size, "checked_cell_state")
            alignments = [mechanism.initial_alignments(batch_size, dtype) for mechanism in self._attention_mechanisms]
            histories = [
                tf.TensorArray(dtype, 0, True, element_shape=one.shape if since("1.8") else None)
                if self._alignment_history
                else ()
                for one in alignments
            ]
            states = (mechanism.initial_state(batch_size, dtype) for mechanism in self._attention_mechanisms)
            attention = zero_states(self._attention_layer_size, batch_size, dtype)
            return self._state(state, attention, tf.zeros([], tf.int32), alignments, histories, states)

    def call(self, inputs: Tensor, state: Any) -> tuple[Tensor, Nest]:
        if not isinstance(state, AttentionWrapperState):
            raise TypeError(
                f"Expected state to be instance of AttentionWrapperState. Received type {type(state)} instead."
            )
        output, cell_state = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        output = self._checked(output, size_of(output, 0), "checked_cell_output")
        previous, histories = (
            value if self._is_multi else [value] for value in (state[-1] if since("1.6") else state[3], state[4])
        )
        layers = self._attention_layers or [None] * len(previous)
        results = [
            self._attention_fn(one, output, before, layer)
            for one, before, layer in zip(self._attention_mechanisms, previous, layers)
        ]
        contexts, alignments, *states = zip(*results)
        histories = [
            array.write(state[2], one) if self._alignment_history else () for array, one in zip(histories, alignments)
        ]
        attention = tf.concat(contexts, 1) if since("1.3") else contexts[0]
        return attention if self._output_attention else output, self._state(
            cell_state, attention, state[2] + 1, alignments, histories, *states
        )
