"""LSTMs that also run along the frequencies of each time step, a window at a time."""

import collections
from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.rnn.sized import SizedCell, member, zeros
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn import lstm_state
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.linear import sharded_matrix
from tf1compat.changes.rnn.shapes import depth


def _windows(features: Tensor, size: int, skip: int) -> list[Tensor]:
    return [features[:, start : start + size] for start in range(0, depth(features.shape) - size + 1, skip)]


class _AlongFrequency(SizedCell):
    def _own_scope(self) -> Any:
        """From 1.1 on, the `initializer` was kept but not used."""
        initializer = self._initializer if before("1.0") else None
        return tf.variable_scope(tf.get_variable_scope(), initializer=initializer, auxiliary_name_scope=False)


@member
class TimeFreqLSTMCell(_AlongFrequency):
    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        cell_clip: Any = None,
        initializer: Any = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: Any = None,
        frequency_skip: Any = 1,
        reuse: Any = None,
    ) -> None:
        super().__init__(2 * num_units, num_units, reuse)
        self._use_peepholes, self._cell_clip, self._initializer = use_peepholes, cell_clip, initializer
        self._shards, self._forget_bias, self._window = num_unit_shards, forget_bias, (feature_size, frequency_skip)

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        units, dtype = self.output_size, inputs.dtype
        with self._own_scope():
            kernel = sharded_matrix("W", [self._window[0] + 2 * units, 4 * units], dtype, self._shards)
            bias = tf.get_variable("B", [4 * units], dtype, zeros())
            peepholes = [tf.get_variable(f"W_{gate}_diag", [units], dtype) for gate in "FIO" if self._use_peepholes]
        below = tf.zeros_like(state[:, :units])
        states: list[Tensor] = []
        for index, window in enumerate(_windows(inputs, *self._window)):
            c, h = tf.split(state[:, 2 * index * units : 2 * (index + 1) * units], 2, 1)
            gates = tf.split(tf.nn.bias_add(tf.matmul(tf.concat([window, h, below], 1), kernel), bias), 4, 1)
            c, below = lstm_state.lstm_update(
                gates,
                c,
                self._forget_bias,
                tf.tanh,
                lstm_state.Peepholes(*peepholes) if peepholes else None,
                self._cell_clip,
            )
            states += c, below
        return tf.concat(states[1::2], 1), tf.concat(states, 1)


@member
class GridLSTMCell(_AlongFrequency):
    _directions: tuple[str, ...] = ("",)

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        share_time_frequency_weights: bool = False,
        cell_clip: Any = None,
        initializer: Any = None,
        num_unit_shards: int = 1,
        forget_bias: float = 1.0,
        feature_size: Any = None,
        frequency_skip: Any = None,
        num_frequency_blocks: Any = None,
        start_freqindex_list: Any = None,
        end_freqindex_list: Any = None,
        couple_input_forget_gates: bool = False,
        state_is_tuple: bool = True,
        reuse: Any = None,
    ) -> None:
        if num_frequency_blocks is None:
            raise ValueError("Must specify num_frequency_blocks")
        self._counts, self._is_tuple = num_frequency_blocks, state_is_tuple
        fields = [
            f"{direction}state_f{window:02}_b{block:02}_{part}"
            for direction in self._directions
            for block, count in enumerate(num_frequency_blocks)
            for window in range(count)
            for part in "cm"
        ]
        self._state_type: Any = collections.namedtuple(type(self).__name__.replace("Cell", "StateTuple"), fields)  # type: ignore[misc]
        width = num_units * len(fields)
        super().__init__(self._state_type(*[num_units] * len(fields)) if state_is_tuple else width, width, reuse)  # type: ignore[arg-type]
        self._units, self._use_peepholes, self._shares = num_units, use_peepholes, share_time_frequency_weights
        self._cell_clip, self._initializer, self._shards = cell_clip, initializer, num_unit_shards
        self._forget_bias, self._window, self._is_coupled = (
            forget_bias,
            (feature_size, frequency_skip),
            couple_input_forget_gates,
        )
        self._ranges = list(zip(start_freqindex_list, end_freqindex_list)) if start_freqindex_list else [(0, None)]

    state_tuple_type = property(lambda self: self._state_type if self._is_tuple else None)

    def _blocks(self, inputs: Tensor, offset: int = 0) -> list[list[Tensor]]:
        blocks = []
        for (start, end), count in zip(self._ranges, self._counts):
            part = tf.pad(inputs, [[0, 0], [0, offset]])[:, offset:] if offset else inputs
            blocks.append(_windows(part[:, start:end], *self._window))
            if len(blocks[-1]) != count:
                raise ValueError(f"Invalid num_frequency_blocks, requires {len(blocks[-1])} but gets {count}.")
        return blocks

    def _run_block(self, block: int, windows: list[Tensor], states: Any) -> tuple[list[Tensor], list[Tensor]]:
        """Takes this block's (c, m) of each window from the iterator `states`."""
        units, dtype, gates = self._units, windows[0].dtype, 4 - self._is_coupled
        weights, peepholes = {}, {}
        for axis in "f" if self._shares else "ft":
            kernel = sharded_matrix(
                f"W_{axis}_{block}", [self._window[0] + 2 * units, gates * units], dtype, self._shards
            )
            weights[axis] = kernel, tf.get_variable(f"B_{axis}_{block}", [gates * units], dtype, zeros())
        for gate in ("IO" if self._is_coupled else "FIO") if self._use_peepholes else "":
            for axis in ["freq"] if self._shares else ["freq", "time"]:
                peepholes[gate, axis[0]] = [
                    tf.get_variable(f"W_{gate}_diag_{axis}{of}_{block}", [units], dtype) for of in "ft"
                ]

        def gate_of(value: Tensor, gate: str, axis: str, memories: Any) -> Tensor:
            pairs = zip(peepholes.get((gate, "f" if self._shares else axis), ()), memories)
            return tf.sigmoid(sum((weight * memory for weight, memory in pairs), value))

        outputs: list[Tensor] = []
        new_states: list[Tensor] = []
        below_c = below_m = tf.zeros([tf.shape(windows[0])[0], units], dtype)
        for window in windows:
            before_c, before_m = next(states), next(states)
            joined, old, memory, emit = tf.concat([window, before_m, below_m], 1), (below_c, before_c), {}, {}
            for axis, c in zip("ft", old):
                kernel, bias = weights["f" if self._shares else axis]
                admit, candidate, *forget, emit[axis] = tf.split(
                    tf.nn.bias_add(tf.matmul(joined, kernel), bias), gates, 1
                )
                admit = gate_of(admit, "I", axis, old)
                kept = gate_of(forget[0] + self._forget_bias, "F", axis, old) if forget else 1.0 - admit
                memory[axis] = lstm_state.clipped(kept * c + admit * tf.tanh(candidate), self._cell_clip)
            below_m, now_m = (gate_of(emit[axis], "O", axis, memory.values()) * tf.tanh(memory[axis]) for axis in "ft")
            below_c = memory["f"]
            outputs += now_m, below_m
            new_states += memory["t"], now_m
        return outputs, new_states

    def _run_all(self, inputs: Tensor, states: Any) -> list[tuple[list[Tensor], list[Tensor]]]:
        return [self._run_block(block, windows, states) for block, windows in enumerate(self._blocks(inputs))]

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        with self._own_scope():
            results = self._run_all(
                inputs, iter(state if self._is_tuple else tf.split(state, len(self._state_type._fields), 1))
            )
        outputs, states = ([tensor for result in results for tensor in result[side]] for side in (0, 1))
        return tf.concat(outputs, 1), self._state_type(*states) if self._is_tuple else tf.concat(states, 1)


@member
class BidirectionalGridLSTMCell(GridLSTMCell):
    _directions = ("fwd_", "bwd_")

    def __init__(self, num_units: int, backward_slice_offset: int = 0, **kwargs: Any) -> None:
        super().__init__(num_units, **kwargs)
        self._backward_slice_offset = backward_slice_offset

    def _run_all(self, inputs: Tensor, states: Any) -> list[tuple[list[Tensor], list[Tensor]]]:
        with tf.variable_scope("fwd"):
            results = super()._run_all(inputs, states)
        with tf.variable_scope("bwd"):
            blocks = self._blocks(inputs, self._backward_slice_offset)
            return results + [self._run_block(block, windows[::-1], states) for block, windows in enumerate(blocks)]
