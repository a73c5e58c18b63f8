"""Cells that are not LSTMs."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import since
from tf1compat.changes.contrib.rnn.sized import SizedCell, member, zeros
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.linear import affine
from tf1compat.changes.rnn.lstm_state import lstm_update
from tf1compat.changes.rnn.shapes import depth


@member
class NASCell(SizedCell):
    """The cell that Zoph and Le found by architecture search."""

    def __init__(
        self, num_units: int, num_proj: Any = None, use_bias: bool = False, reuse: Any = None, **kwargs: Any
    ) -> None:
        self._use_bias = kwargs.pop("use_biases", use_bias)
        super().__init__(LSTMStateTuple(num_units, num_proj or num_units), num_proj or num_units, reuse, **kwargs)
        self._num_units, self._num_proj = num_units, num_proj

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        (c, h), units = state, self._num_units
        recurrent = tf.get_variable("recurrent_kernel", [self.output_size, 8 * units], inputs.dtype)
        kernel = tf.get_variable("kernel", [depth(inputs.shape), 8 * units], inputs.dtype)
        bias = tf.get_variable("bias", [8 * units], inputs.dtype, zeros()) if self._use_bias else None
        shape = [units, self._num_proj]
        projection = tf.get_variable("projection_weights", shape, inputs.dtype) if self._num_proj else None
        from_state = tf.matmul(h, recurrent) if bias is None else tf.nn.bias_add(tf.matmul(h, recurrent), bias)
        pairs = zip(tf.split(tf.matmul(inputs, kernel), 8, 1), tf.split(from_state, 8, 1))
        squash = [tf.sigmoid, tf.nn.relu, tf.sigmoid, tf.nn.relu, tf.tanh, tf.sigmoid, tf.tanh, tf.sigmoid]
        leaf = [squash[index](x * y if index == 3 else x + y) for index, (x, y) in enumerate(pairs)]
        c = tf.tanh(tf.tanh(leaf[0] * leaf[1]) + c) * tf.tanh(leaf[2] + leaf[3])
        h = tf.tanh(c * tf.tanh(tf.tanh(leaf[4] * leaf[5]) + tf.sigmoid(leaf[6] + leaf[7])))
        h = h if projection is None else tf.matmul(h, projection)
        return h, LSTMStateTuple(c, h)


def _mixed(gate: Tensor, forget_bias: float, old: Tensor, new: Tensor) -> Tensor:
    kept = tf.sigmoid(gate + forget_bias)
    return kept * old + (1.0 - kept) * new


@member
class UGRNNCell(SizedCell):
    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        forget_bias: float = 1.0,
        activation: Any = current.tanh,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse)
        self._initializer, self._forget_bias, self._activation = initializer, forget_bias, activation

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            gate, candidate = tf.split(affine(tf.concat([inputs, state], 1), 2 * self.output_size), 2, 1)
        state = _mixed(gate, self._forget_bias, state, self._activation(candidate))
        return state, state


@member
class IntersectionRNNCell(SizedCell):
    def __init__(
        self,
        num_units: int,
        num_in_proj: Any = None,
        initializer: Any = None,
        forget_bias: float = 1.0,
        y_activation: Any = current.nn.relu,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse)
        self._num_input_proj, self._initializer = num_in_proj, initializer
        self._forget_bias, self._y_activation = forget_bias, y_activation

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            if depth(inputs.shape) != self.output_size:
                if not self._num_input_proj:
                    raise ValueError("Must have input size == output size for Intersection RNN, or set num_in_proj.")
                with tf.variable_scope("in_projection"):
                    inputs = affine(inputs, self.output_size)
            state_gate, h, output_gate, y = tf.split(affine(tf.concat([inputs, state], 1), 4 * self.output_size), 4, 1)
        output = _mixed(output_gate, self._forget_bias, inputs, self._y_activation(y))
        return output, _mixed(state_gate, self._forget_bias, state, tf.tanh(h))


class _Elementwise(SizedCell):
    """In these, each unit sees only its own last state."""

    def __init__(
        self,
        state_size: Nest,
        units: int,
        activation: Any,
        reuse: Any,
        kernel: Any = None,
        bias: Any = None,
        **options: Any,
    ) -> None:
        super().__init__(state_size, units, reuse, **options)
        self._num_units, self._activation = units, activation or tf.tanh
        self._kernel_initializer, self._bias_initializer = kernel, bias

    def build(self, _: Any) -> None:
        """The first call makes the variables, so an early `build` must not turn on their reuse."""

    def _terms(self, prefix: str, inputs: Tensor, h: Tensor, gates: int, bias: float = 0.0) -> Tensor:
        units, dtype = self._num_units, inputs.dtype
        kernel = tf.get_variable(
            f"{prefix}kernel" + "_w" * (prefix != "candidate/"),
            [depth(inputs.shape), gates * units],
            dtype,
            self._kernel_initializer,
        )
        own = tf.get_variable(f"{prefix}kernel_u", [1, gates * units], dtype, tf.random_uniform_initializer(-1, 1))
        offset = tf.get_variable(
            f"{prefix}bias", [gates * units], dtype, self._bias_initializer or tf.constant_initializer(bias)
        )
        return tf.nn.bias_add(tf.matmul(inputs, kernel) + tf.tile(h, [1, gates]) * own, offset)


if since("1.5"):

    @member
    class SRUCell(_Elementwise):
        def __init__(
            self, num_units: int, activation: Any = None, reuse: Any = None, name: Any = None, **kwargs: Any
        ) -> None:
            super().__init__(num_units, num_units, activation, reuse, name=name, **kwargs)

        def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
            kernel = tf.get_variable("kernel", [depth(inputs.shape), 4 * self._num_units], inputs.dtype)
            bias = tf.get_variable("bias", [2 * self._num_units], inputs.dtype, zeros())
            candidate, forget, reset, skip = tf.split(tf.matmul(inputs, kernel), 4, 1)
            forget, reset = tf.split(tf.sigmoid(tf.nn.bias_add(tf.concat([forget, reset], 1), bias)), 2, 1)
            state = forget * state + (1.0 - forget) * candidate
            return reset * self._activation(state) + (1.0 - reset) * skip, state

    @member
    class IndRNNCell(_Elementwise):
        def __init__(
            self, num_units: int, activation: Any = None, reuse: Any = None, name: Any = None, dtype: Any = None
        ) -> None:
            super().__init__(num_units, num_units, activation, reuse, name=name, dtype=dtype)

        def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
            state = self._activation(self._terms("", inputs, state, 1))
            return state, state

    @member
    class IndyGRUCell(_Elementwise):
        def __init__(
            self,
            num_units: int,
            activation: Any = None,
            reuse: Any = None,
            kernel_initializer: Any = None,
            bias_initializer: Any = None,
            **kwargs: Any,
        ) -> None:
            super().__init__(num_units, num_units, activation, reuse, kernel_initializer, bias_initializer, **kwargs)

        def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
            reset, update = tf.split(tf.sigmoid(self._terms("gates/", inputs, state, 2, 1.0)), 2, 1)
            candidate = self._activation(self._terms("candidate/", inputs, reset * state, 1))
            state = update * state + (1 - update) * candidate
            return state, state

    @member
    class IndyLSTMCell(_Elementwise):
        def __init__(
            self,
            num_units: int,
            forget_bias: float = 1.0,
            activation: Any = None,
            reuse: Any = None,
            kernel_initializer: Any = None,
            bias_initializer: Any = None,
            **kwargs: Any,
        ) -> None:
            sizes = LSTMStateTuple(num_units, num_units), num_units
            super().__init__(*sizes, activation, reuse, kernel_initializer, bias_initializer, **kwargs)
            self._forget_bias = forget_bias

        def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
            gates = tf.split(self._terms("", inputs, state[1], 4), 4, 1)
            c, h = lstm_update(gates, state[0], self._forget_bias, self._activation)
            return h, LSTMStateTuple(c, h)
