"""Variants of the LSTM."""

import math
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since, within
from tf1compat.changes.contrib.rnn.sized import SizedCell, member, zeros
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn import lstm_state
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.linear import BIAS, KERNEL, affine, sharded_matrix
from tf1compat.changes.rnn.shapes import depth

_GATES = ("input", "transform", "forget", "output")


def _normalized(value: Tensor, gain: float, shift: float, scope: str) -> Tensor:
    with tf.variable_scope(scope):
        gamma = tf.get_variable("gamma", value.shape[-1:], value.dtype, tf.constant_initializer(gain))
        beta = tf.get_variable("beta", value.shape[-1:], value.dtype, tf.constant_initializer(shift))
    with tf.variable_scope(scope, reuse=True):
        mean, variance = tf.nn.moments(value, [1], keep_dims=True)
        return tf.nn.batch_normalization(value, mean, variance, beta, gamma, 1e-12)


@member
class LayerNormBasicLSTMCell(SizedCell):
    """`input_size` was never used."""

    counts_are_verified = True

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: Any = None,
        activation: Any = current.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: Any = None,
        reuse: Any = None,
    ) -> None:
        super().__init__(LSTMStateTuple(num_units, num_units), num_units, reuse)
        self._num_units, self._forget_bias, self._activation = num_units, forget_bias, activation
        self._layer_norm, self._norm_gain, self._norm_shift = layer_norm, norm_gain, norm_shift
        self._keep_prob, self._seed = dropout_keep_prob, dropout_prob_seed

    def _norm(self, inp: Tensor, scope: str, dtype: Any = None) -> Tensor:
        return _normalized(inp, self._norm_gain, self._norm_shift, scope) if self._layer_norm else inp

    def _linear(self, args: Tensor) -> Tensor:
        size = 4 * self._num_units
        product = tf.matmul(
            args, tf.get_variable(spelled("linear/weights", KERNEL), [depth(args.shape), size], args.dtype)
        )
        if self._layer_norm:
            return product
        return tf.nn.bias_add(product, tf.get_variable(spelled("linear/b", BIAS), [size], args.dtype))

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        c, h = state
        admit, candidate, forget, emit = map(
            self._norm, tf.split(self._linear(tf.concat([inputs, h], 1)), 4, 1), _GATES
        )
        candidate = self._activation(candidate)
        if not isinstance(self._keep_prob, float) or self._keep_prob < 1:
            candidate = tf.nn.dropout(candidate, self._keep_prob, seed=self._seed)
        c = self._norm(c * tf.sigmoid(forget + self._forget_bias) + tf.sigmoid(admit) * candidate, "state")
        h = self._activation(c) * tf.sigmoid(emit)
        return h, LSTMStateTuple(c, h)


@member
class CoupledInputForgetGateLSTMCell(SizedCell):
    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Any = None,
        num_proj: Any = None,
        proj_clip: Any = None,
        num_unit_shards: int = 1,
        num_proj_shards: int = 1,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Any = current.tanh,
        reuse: Any = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
    ) -> None:
        width = num_proj or num_units
        super().__init__(lstm_state.lstm_state_size(num_units, width, state_is_tuple), width, reuse)
        self._num_units, self._use_peepholes, self._initializer = num_units, use_peepholes, initializer
        self._num_proj, self._proj_clip, self._shards = num_proj, proj_clip, (num_unit_shards, num_proj_shards)
        self._forget_bias, self._state_is_tuple, self._activation = forget_bias, state_is_tuple, activation
        self._norm = (norm_gain, norm_shift) if layer_norm else None

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        """From 1.1 on, the `initializer` was kept but not used."""
        units, dtype = self._num_units, inputs.dtype
        c, h = lstm_state.split_state(state, units, self.output_size, self._state_is_tuple)
        with tf.variable_scope(
            tf.get_variable_scope(),
            initializer=self._initializer if before("1.0") else None,
            auxiliary_name_scope=False,
        ):
            kernel = sharded_matrix("W", [depth(inputs.shape) + self.output_size, 3 * units], dtype, self._shards[0])
            bias = tf.get_variable("B", [3 * units], dtype, zeros())
            total = tf.matmul(tf.concat([inputs, h], 1), kernel)
            gates = tf.split(total if self._norm else tf.nn.bias_add(total, bias), 3, 1)
            if self._norm:
                gates = [_normalized(gate, *self._norm, scope) for gate, scope in zip(gates, _GATES[1:])]
            candidate, forget, emit = gates
            peepholes = [
                tf.get_variable(f"W_{gate}_diag", [units], dtype) if self._use_peepholes else 0.0 for gate in "FO"
            ]
            kept = tf.sigmoid(forget + self._forget_bias + peepholes[0] * c)
            c = kept * c + (1 - kept) * self._activation(candidate)
            c = _normalized(c, *self._norm, "state") if self._norm else c
            h = tf.sigmoid(emit + peepholes[1] * c) * self._activation(c)
            if self._num_proj:
                projection = sharded_matrix("W_P", [units, self._num_proj], dtype, self._shards[1])
                h = lstm_state.clipped(tf.matmul(h, projection), self._proj_clip)
        return h, lstm_state.join_state(c, h, self._state_is_tuple)


@member
class GLSTMCell(SizedCell):
    """An LSTM whose gates are made in independent groups."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        num_proj: Any = None,
        number_of_groups: int = 1,
        forget_bias: float = 1.0,
        activation: Any = current.tanh,
        reuse: Any = None,
    ) -> None:
        width = num_proj or num_units
        if num_units % number_of_groups or width % number_of_groups:
            raise ValueError("num_units and num_proj must be divisible by number_of_groups")
        super().__init__(LSTMStateTuple(num_units, width), width, reuse)
        self._num_units, self._initializer, self._num_proj = num_units, initializer, num_proj
        self._groups, self._forget_bias, self._activation = number_of_groups, forget_bias, activation

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        parts, units = [], self._num_units
        # 1.4 cut the input into groups as wide as the state's.
        widths = (
            (depth(inputs.shape) if since("1.5") else self.output_size) // self._groups,
            self.output_size // self._groups,
        )
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            for group in range(self._groups):
                shares = [
                    value[:, group * width : (group + 1) * width] for value, width in zip((inputs, state[1]), widths)
                ]
                # 1.4 made the first group's matrix, and used it for all.
                with tf.variable_scope(
                    f"group{group}" if not within("1.4", "1.7") else "group0",
                    reuse=None if not within("1.4", "1.7") or not group else True,
                ):
                    parts.append(tf.split(affine(tf.concat(shares, 1), 4 * units // self._groups, bias=False), 4, 1))
            biases = [tf.get_variable(f"bias_{gate}", [units], inputs.dtype, zeros()) for gate in "ijfo"]
        gates = [tf.nn.bias_add(tf.concat(pieces, 1), bias) for pieces, bias in zip(zip(*parts), biases)]
        c = tf.sigmoid(gates[2] + self._forget_bias) * state[0] + tf.sigmoid(gates[0]) * tf.tanh(gates[1])
        h = tf.sigmoid(gates[3]) * self._activation(c)
        if self._num_proj:
            with tf.variable_scope("projection"):
                h = affine(h, self._num_proj, bias=False)
        return h, LSTMStateTuple(c, h)


@member
class PhasedLSTMCell(SizedCell):
    """Its input is (time, features); a unit changes only while its own periodic gate is open."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        leak: float = 0.001,
        ratio_on: float = 0.1,
        trainable_ratio_on: bool = True,
        period_init_min: float = 1.0,
        period_init_max: float = 1000.0,
        reuse: Any = None,
    ) -> None:
        super().__init__(LSTMStateTuple(num_units, num_units), num_units, reuse)
        self._use_peepholes, self._leak, self._ratio_on = use_peepholes, leak, ratio_on
        self._trainable_ratio_on, self._periods = trainable_ratio_on, (period_init_min, period_init_max)

    def _openness(self, time: Tensor) -> Tensor:
        def log_uniform(shape: Any, dtype: Any = None, partition_info: Any = None) -> Tensor:
            return tf.exp(tf.random_uniform(shape, *map(math.log, self._periods), dtype))

        shape = [self.output_size]
        period = tf.get_variable("period", shape, initializer=log_uniform)
        phase = tf.get_variable("phase", shape, initializer=tf.random_uniform_initializer(0.0, period.initial_value))
        on = tf.get_variable(
            "ratio_on", shape, None, tf.constant_initializer(self._ratio_on), trainable=self._trainable_ratio_on
        )
        phase, period = (tf.cast(value, time.dtype) for value in (phase, period))
        elapsed = time - phase
        cycle = tf.to_float((tf.stop_gradient(tf.mod(elapsed, period) - elapsed) + elapsed) / period)
        rising = 2 * cycle / on
        return tf.where(cycle < 0.5 * on, rising, tf.where(cycle < on, 2 - rising, self._leak * cycle))

    def call(self, inputs: Nest, state: Nest) -> tuple[Tensor, Nest]:
        (time, x), (c, h), units = inputs, state, self.output_size
        with tf.variable_scope("mask_gates"):
            admit, forget = tf.split(tf.sigmoid(affine([x, h] + [c] * self._use_peepholes, 2 * units)), 2, 1)
        with tf.variable_scope("new_input"):
            new_c = c * forget + admit * tf.tanh(affine([x, h], units))
        with tf.variable_scope("output_gate"):
            new_h = tf.tanh(new_c) * tf.sigmoid(affine([x, h] + [new_c] * self._use_peepholes, units))
        share = self._openness(time)
        c, h = share * new_c + (1 - share) * c, share * new_h + (1 - share) * h
        return h, LSTMStateTuple(c, h)


@member
class ConvLSTMCell(SizedCell):
    """`initializers` was never used."""

    def __init__(
        self,
        conv_ndims: int,
        input_shape: Any,
        output_channels: int,
        kernel_shape: Any,
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: Any = None,
        name: str = "conv_lstm_cell",
    ) -> None:
        if conv_ndims != len(input_shape) - 1:
            raise ValueError(f"Invalid input_shape {input_shape} for conv_ndims={conv_ndims}.")
        *space, channels = input_shape
        memory = tf.TensorShape([*space, output_channels])
        output = tf.TensorShape([*space, output_channels + channels * skip_connection])
        super().__init__(LSTMStateTuple(memory, memory), output, name=name)
        self._channels, self._kernel_shape, self._use_bias = output_channels, list(kernel_shape), use_bias
        self._skip_connection, self._forget_bias = skip_connection, forget_bias

    def call(self, inputs: Tensor, state: Nest, scope: Any = None) -> tuple[Tensor, Nest]:
        joined, last = tf.concat([inputs, state[1]], inputs.shape.ndims - 1), inputs.shape.ndims - 1
        shape = [*self._kernel_shape, joined.shape[-1].value, 4 * self._channels]
        total = tf.nn.convolution(joined, tf.get_variable("kernel", shape, inputs.dtype), "SAME")
        total += tf.get_variable("biases", shape[-1:], inputs.dtype, zeros()) if self._use_bias else 0.0
        c, h = lstm_state.lstm_update(tf.split(total, 4, last), state[0], self._forget_bias, tf.tanh)
        h = tf.concat([h, inputs], last) if self._skip_connection else h
        return h, LSTMStateTuple(c, h)


def _convolutional(rank: int) -> type:
    def __init__(self: Any, name: str = f"conv_{rank}d_lstm_cell", **kwargs: Any) -> None:
        # 1.4 dropped the name.
        ConvLSTMCell.__init__(self, rank, **(kwargs | {"name": name} if since("1.7") else kwargs))

    return type(f"Conv{rank}DLSTMCell", (ConvLSTMCell,), {"__init__": __init__})


Conv1DLSTMCell, Conv2DLSTMCell, Conv3DLSTMCell = (member(_convolutional(rank)) for rank in (1, 2, 3))
