"""The four common cells. They build each release's ops in each release's order, since seeds count ops.

Their underscored attributes have the old names, because subclasses that replace `call` read them.
"""

from typing import Any

from tf1compat.backend.active import before, since, within
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import lstm_state
from tf1compat.changes.rnn.base import BuiltCell
from tf1compat.changes.rnn.conventions import Activation, Nest, Tensor, spelled
from tf1compat.changes.rnn.linear import BIAS, KERNEL, Linear, affine, linear, linear_0_12, project, sharded_matrix
from tf1compat.changes.rnn.shapes import depth


def activation_of(activation: Any) -> Activation:
    return tf.keras.activations.get(activation) if isinstance(activation, str) else activation or tf.tanh


def initializer_of(initializer: Any) -> Any:
    return tf.keras.initializers.get(initializer) if isinstance(initializer, (str, dict)) else initializer


class UnitCell(BuiltCell):
    """A cell whose output and state are `num_units` wide, unless it says otherwise."""

    _keeps_its_scope = within("1.1", "1.2")
    _linear = _linear1 = _linear2 = _gate_linear = _candidate_linear = None

    def __init__(self, num_units: int, activation: Any, reuse: Any, name: str | None, dtype: Any, **kwargs: Any):
        if before("1.2"):
            kwargs.pop("input_size", None)  # It was never used.
        if (
            dtype is not None
            and since("1.15")
            and not (tf.as_dtype(dtype).is_floating or tf.as_dtype(dtype).is_complex)
        ):
            raise ValueError(f"An RNN cell only supports floating-point numbers, not {dtype}")
        super().__init__(_reuse=reuse, name=name, dtype=dtype, **kwargs)
        self._num_units = num_units
        self._activation = activation_of(activation)

    @property
    def state_size(self) -> Nest:
        return self._num_units

    @property
    def output_size(self) -> Nest:
        return self._num_units

    def _add_affine(
        self, prefix: str, rows: int, columns: int, kernel_initializer: Any = None, bias_initializer: Any = None
    ) -> tuple[Any, Any]:
        kernel = self.add_variable(prefix + KERNEL, shape=[rows, columns], initializer=kernel_initializer)
        initializer = bias_initializer or tf.zeros_initializer(dtype=self.dtype or tf.float32)
        return kernel, self.add_variable(prefix + BIAS, shape=[columns], initializer=initializer)


@provides("nn.rnn_cell.{}")
class BasicRNNCell(UnitCell):
    """output = state = activation([input, state] W + b)"""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        dtype: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)

    def build(self, inputs_shape: Any) -> None:
        if since("1.5"):
            self._kernel, self._bias = self._add_affine("", depth(inputs_shape) + self._num_units, self._num_units)
        self.built = True

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        operands = [inputs, state]
        total = project(operands, self._kernel, self._bias) if since("1.5") else affine(operands, self._num_units)
        output = self._activation(total)
        return output, output


@provides("nn.rnn_cell.{}")
class GRUCell(UnitCell):
    """The gated recurrent unit, with the reset gate applied before the candidate's matrix."""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._kernel_initializer = initializer_of(kernel_initializer)
        self._bias_initializer = initializer_of(bias_initializer)

    def _gate_bias_initializer(self, dtype: Any) -> Any:
        return self._bias_initializer or tf.constant_initializer(1.0, dtype=dtype)

    def build(self, inputs_shape: Any) -> None:
        if since("1.5"):
            units, rows = self._num_units, depth(inputs_shape) + self._num_units
            self._gate_kernel, self._gate_bias = self._add_affine(
                "gates/", rows, 2 * units, self._kernel_initializer, self._gate_bias_initializer(self.dtype)
            )
            self._candidate_kernel, self._candidate_bias = self._add_affine(
                "candidate/", rows, units, self._kernel_initializer, self._bias_initializer
            )
        self.built = True

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        reset, update = self._gates([inputs, state])
        candidate = self._candidate(inputs, reset, state)
        output = update * state + (1 - update) * candidate
        return output, output

    def _gates(self, operands: list[Tensor]) -> list[Tensor]:
        size = 2 * self._num_units
        if before("1.0"):
            with tf.variable_scope("Gates"):
                return [tf.sigmoid(gate) for gate in tf.split(linear_0_12(operands, size, True, 1.0), 2, 1)]
        if since("1.5"):
            return tf.split(tf.sigmoid(project(operands, self._gate_kernel, self._gate_bias)), 2, 1)
        with tf.variable_scope("gates"):
            start = self._gate_bias_initializer(operands[0].dtype)
            if before("1.4"):
                both = linear(operands, size, True, start, self._kernel_initializer)
                return (
                    list(map(tf.sigmoid, tf.split(both, 2, 1))) if before("1.1") else tf.split(tf.sigmoid(both), 2, 1)
                )
            gates = Linear(operands, size, True, start, self._kernel_initializer)
        return tf.split(tf.sigmoid(gates(operands)), 2, 1)

    def _candidate(self, inputs: Tensor, reset: Tensor, state: Tensor) -> Tensor:
        if before("1.4"):
            with tf.variable_scope(spelled("Candidate", "candidate")):
                operands, initializers = [inputs, reset * state], (self._bias_initializer, self._kernel_initializer)
                if before("1.0"):
                    return self._activation(affine(operands, self._num_units))
                return self._activation(linear(operands, self._num_units, True, *initializers))
        operands = [inputs, reset * state]
        if since("1.5"):
            return self._activation(project(operands, self._candidate_kernel, self._candidate_bias))
        with tf.variable_scope("candidate"):
            candidate = Linear(operands, self._num_units, True, self._bias_initializer, self._kernel_initializer)
        return self._activation(candidate(operands))


@provides("nn.rnn_cell.{}")
class BasicLSTMCell(UnitCell):
    """An LSTM without peepholes, clipping or projection."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        dtype: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._forget_bias, self._state_is_tuple = forget_bias, state_is_tuple

    @property
    def state_size(self) -> Nest:
        return lstm_state.lstm_state_size(self._num_units, self._num_units, self._state_is_tuple)

    def build(self, inputs_shape: Any) -> None:
        if since("1.5"):
            self._kernel, self._bias = self._add_affine("", depth(inputs_shape) + self._num_units, 4 * self._num_units)
        self.built = True

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        axis = tf.constant(1, tf.int32) if since("1.5") else 1
        c, h = state if self._state_is_tuple else tf.split(state, 2, axis)
        if since("1.5"):
            admit, candidate, forget, emit = tf.split(project([inputs, h], self._kernel, self._bias), 4, axis)
            add, multiply, forget_bias = tf.add, tf.multiply, tf.constant(self._forget_bias, forget.dtype)
        else:
            admit, candidate, forget, emit = tf.split(affine([inputs, h], 4 * self._num_units), 4, axis)
            # Operators give the ops lower-case names, which frozen graphs fetch.
            add, multiply, forget_bias = (lambda x, y: x + y), (lambda x, y: x * y), self._forget_bias
        kept = multiply(c, tf.sigmoid(add(forget, forget_bias)))
        c = add(kept, multiply(tf.sigmoid(admit), self._activation(candidate)))
        h = multiply(self._activation(c), tf.sigmoid(emit))
        return h, lstm_state.join_state(c, h, self._state_is_tuple)


def _partitioner(num_shards: int | None) -> Any:
    return None if num_shards is None else tf.fixed_size_partitioner(num_shards)


@provides("nn.rnn_cell.{}")
class LSTMCell(UnitCell):
    """An LSTM with optional peepholes, clipping and projection."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: float | None = None,
        initializer: Any = None,
        num_proj: int | None = None,
        proj_clip: float | None = None,
        num_unit_shards: int | None = None,
        num_proj_shards: int | None = None,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        dtype: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._use_peepholes, self._cell_clip = use_peepholes, cell_clip
        self._initializer = initializer_of(initializer)
        self._num_proj, self._proj_clip = num_proj, proj_clip
        self._num_unit_shards, self._num_proj_shards = num_unit_shards, num_proj_shards
        self._forget_bias, self._state_is_tuple = forget_bias, state_is_tuple
        self._output_size = num_proj or num_units
        self._state_size = lstm_state.lstm_state_size(num_units, self._output_size, state_is_tuple)
        self._w_f_diag = self._w_i_diag = self._w_o_diag = None

    @property
    def state_size(self) -> Nest:
        return self._state_size

    @property
    def output_size(self) -> Nest:
        return self._output_size

    def build(self, inputs_shape: Any) -> None:
        def add(name: str, shape: list[int], num_shards: int | None = None) -> Any:
            return self.add_variable(name, shape, initializer=self._initializer, partitioner=_partitioner(num_shards))

        if since("1.5"):
            units = self._num_units
            self._kernel = add(KERNEL, [depth(inputs_shape) + self._output_size, 4 * units], self._num_unit_shards)
            self._bias = self.add_variable(
                BIAS, [4 * units], initializer=tf.zeros_initializer(dtype=self.dtype or tf.float32)
            )
            if self._use_peepholes:
                self._w_f_diag, self._w_i_diag, self._w_o_diag = (add(f"w_{gate}_diag", [units]) for gate in "fio")
            if self._num_proj:
                self._proj_kernel = add(f"projection/{KERNEL}", [units, self._num_proj], self._num_proj_shards)
        self.built = True

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        c, h = lstm_state.split_state(state, self._num_units, self._output_size, self._state_is_tuple)
        gates = tf.split(self._gates([inputs, h]), 4, 1)
        peepholes = self._peepholes(inputs.dtype) if self._use_peepholes else None
        c, h = lstm_state.lstm_update(gates, c, self._forget_bias, self._activation, peepholes, self._cell_clip)
        if self._num_proj:
            h = lstm_state.clipped(tf.matmul(h, self._projection(h)), self._proj_clip)
        return h, lstm_state.join_state(c, h, self._state_is_tuple)

    def _own_scope(self, num_shards: int | None = None) -> Any:
        partitioner = _partitioner(num_shards) if within("1.0", "1.5") else None
        scope = tf.get_variable_scope()
        return tf.variable_scope(
            scope, initializer=self._initializer, partitioner=partitioner, auxiliary_name_scope=False
        )

    def _gates(self, operands: list[Tensor]) -> Tensor:
        if since("1.5"):
            return project(operands, self._kernel, self._bias)
        size, dtype = 4 * self._num_units, operands[0].dtype
        with self._own_scope(self._num_unit_shards):
            if within("1.0", "1.5"):
                return affine(operands, size)
            rows = depth(operands[0].get_shape()) + self._output_size
            kernel = sharded_matrix("W", [rows, size], dtype, self._num_unit_shards or 1)
            bias = tf.get_variable("B", [size], dtype, tf.constant_initializer(0.0, dtype))
        return project(operands, kernel, bias)

    def _peepholes(self, dtype: Any) -> lstm_state.Peepholes:
        if since("1.5"):
            return lstm_state.Peepholes(self._w_f_diag, self._w_i_diag, self._w_o_diag)
        with self._own_scope() as scope:
            if within("1.0", "1.5"):
                scope.set_partitioner(None)
            names = (spelled(f"W_{gate.upper()}_diag", f"w_{gate}_diag") for gate in "fio")
            return lstm_state.Peepholes(*(tf.get_variable(name, [self._num_units], dtype) for name in names))

    def _projection(self, h: Tensor) -> Any:
        if since("1.5"):
            return self._proj_kernel
        shape = [self._num_units, self._output_size]
        with self._own_scope(self._num_proj_shards):
            if within("1.0", "1.5"):
                return tf.get_variable(f"projection/{KERNEL}", shape, h.dtype)
            return sharded_matrix("W_P", shape, h.dtype, self._num_proj_shards or 1)
