"""Contrib's cells around cells."""

from typing import Any

from tf1compat.backend.rnn import nest
from tf1compat.changes.contrib.rnn.sized import SizedCell, member
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.base import assert_like_rnncell
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.linear import affine
from tf1compat.changes.rnn.shapes import depth
from tf1compat.changes.rnn.wrappers import Wrapper


@member
class AttentionCellWrapper(SizedCell):
    """Attends to the cell's own last `attn_length` outputs."""

    def __init__(
        self,
        cell: Any,
        attn_length: int,
        attn_size: Any = None,
        attn_vec_size: Any = None,
        input_size: Any = None,
        state_is_tuple: bool = True,
        reuse: Any = None,
    ) -> None:
        assert_like_rnncell("cell", cell)
        if nest.is_nested(cell.state_size) and not state_is_tuple:
            raise ValueError(f"Cell returns tuple of states, but the flag state_is_tuple is not set: {cell.state_size}")
        if attn_length <= 0:
            raise ValueError(f"attn_length should be greater than zero, got {attn_length}")
        size = attn_size or cell.output_size
        self._sizes = cell.state_size, size, size * attn_length
        super().__init__(self._sizes if state_is_tuple else sum(self._sizes), size, reuse)
        self._cell, self._length, self._key_size = cell, attn_length, attn_vec_size or size
        self._input_size, self._is_tuple = input_size, state_is_tuple

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        inner, context, history = state if self._is_tuple else tf.split(state, self._sizes, 1)
        history = tf.reshape(history, [-1, self._length, 1, self.output_size])
        output, inner = self._cell(affine([inputs, context], self._input_size or depth(inputs.shape)), inner)
        with tf.variable_scope(spelled("Attention", "attention")):
            kernel = tf.get_variable(spelled("AttnW", "attn_w"), [1, 1, self.output_size, self._key_size])
            weights = tf.get_variable(spelled("AttnV", "attn_v"), [self._key_size])
            keys = tf.nn.conv2d(history, kernel, [1, 1, 1, 1], "SAME")
            query = affine(tf.concat(nest.flatten(inner), 1), self._key_size)
            shares = tf.nn.softmax(tf.reduce_sum(weights * tf.tanh(keys + query[:, None, None]), [2, 3]))
            context = tf.reduce_sum(shares[:, :, None, None] * history, [1, 2])
        with tf.variable_scope(spelled("AttnOutputProjection", "attn_output_projection")):
            output = affine([output, context], self.output_size)
        history = tf.reshape(tf.concat([history[:, 1:, 0], output[:, None]], 1), [-1, self._sizes[2]])
        return output, (inner, context, history) if self._is_tuple else tf.concat([inner, context, history], 1)


@member
class HighwayWrapper(Wrapper):
    def __init__(self, cell: Any, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0) -> None:
        super().__init__(cell)
        self._is_coupled, self._carry_bias = couple_carry_transform_gates, carry_bias_init

    def _highway(self, inputs: Tensor, outputs: Tensor) -> Tensor:
        def gate(name: str, start: float) -> Tensor:
            kernel = tf.get_variable(f"{name}_w", [depth(inputs.shape)] * 2)
            bias = tf.get_variable(f"{name}_b", [depth(inputs.shape)], initializer=tf.constant_initializer(start))
            return tf.sigmoid(tf.nn.xw_plus_b(inputs, kernel, bias))

        inputs.shape.assert_is_compatible_with(outputs.shape)
        carry = gate("carry", self._carry_bias)
        transform = 1 - carry if self._is_coupled else gate("transform", -self._carry_bias)
        return inputs * carry + outputs * transform

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        outputs, state = self._cell(inputs, state, scope=scope)
        return nest.map_structure(self._highway, inputs, outputs), state


@member
class CompiledWrapper(Wrapper):
    """It asked XLA to compile the cell, which was a matter of speed alone."""

    def __init__(self, cell: Any, compile_stateful: bool = False) -> None:
        super().__init__(cell)

    def __call__(self, inputs: Nest, state: Nest, scope: Any = None) -> tuple[Nest, Nest]:
        return self._cell(inputs, state, scope=scope)
