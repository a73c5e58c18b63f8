"""Cells that run as one kernel, for a step or for a whole sequence."""

import abc
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import gen_rnn_ops
from tf1compat.changes.contrib.rnn.sized import SizedCell, member, zeros
from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.dynamic import dynamic_rnn
from tf1compat.changes.rnn.linear import BIAS, KERNEL
from tf1compat.changes.rnn.shapes import depth
from tf1compat.changes.rnn.static import static_rnn
from tf1compat.seeds.counter import doubt


def _lstm_weights(cell: Any, inputs: Tensor, names: list[str]) -> dict[str, Any]:
    """The kernel's arguments. `names` are those of the matrix, the bias and the three peepholes."""
    units, dtype = cell._num_units, inputs.dtype
    kernel = tf.get_variable(names[0], [inputs.shape[-1].value + units, 4 * units], dtype)
    bias = tf.get_variable(names[1], [4 * units], dtype, zeros())
    # Up to 1.4, the output gate's peephole was made before the forget gate's.
    made = {
        name: tf.get_variable(name, [units], dtype) if cell._use_peephole else tf.zeros([units], dtype)
        for name in ([names[2], names[4], names[3]] if before("1.5") else names[2:])
    }
    peepholes = [made[name] for name in names[2:]]
    options = {"forget_bias": cell._forget_bias, "cell_clip": cell._cell_clip, "use_peephole": cell._use_peephole}
    return dict(zip(("w", "b", "wci", "wcf", "wco"), (kernel, bias, *peepholes)), **options)


_NAMES = [KERNEL, BIAS, "w_i_diag", "w_f_diag", "w_o_diag"]
_COMPATIBLE_NAMES_0_12 = ["W_0", "B", "W_I_diag", "W_F_diag", "W_O_diag"]
_NO_CLIP = -1.0


@member
class LSTMBlockCell(SizedCell):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: Any = None,
        use_peephole: bool = False,
        dtype: Any = None,
        reuse: Any = None,
        name: str = "lstm_cell",
        use_compatible_names: bool = False,
    ) -> None:
        super().__init__(LSTMStateTuple(num_units, num_units), num_units, reuse, name=name, dtype=dtype)
        self._num_units, self._forget_bias, self._use_peephole = num_units, forget_bias, use_peephole
        # 0.12 had no such argument, and the kernel's own default is 3.
        self._cell_clip = 3.0 if before("1.0") else _NO_CLIP if cell_clip is None else cell_clip
        self._is_compatible = use_compatible_names
        self._scope_before_1_5 = spelled("LSTMCell" if use_compatible_names else "LSTMBlockCell", "lstm_cell")

    def __call__(self, inputs: Tensor, state: Nest, scope: Any = None) -> tuple[Tensor, Nest]:
        if since("1.5"):
            return super().__call__(inputs, state, scope)
        with tf.variable_scope(
            scope or self._scope_before_1_5,
            reuse=getattr(self, "_reuse", None),
        ):
            return self.call(inputs, state)

    def call(self, inputs: Tensor, state: Nest) -> tuple[Tensor, Nest]:
        names = (
            _NAMES
            if since("1.0")
            else _COMPATIBLE_NAMES_0_12
            if self._is_compatible
            else ["W", "b", "wci", "wcf", "wco"]
        )
        results = gen_rnn_ops.lstm_block_cell(inputs, *state, **_lstm_weights(self, inputs, names))
        return results.h, LSTMStateTuple(results.cs, results.h)


@member
class GRUBlockCell(SizedCell):
    _names = ("w_ru", "b_ru", "w_c", "b_c")

    def __init__(self, num_units: Any = None, cell_size: Any = None, reuse: Any = None, name: str = "gru_cell") -> None:
        if (num_units is None) == (cell_size is None):
            raise ValueError("Exactly one of num_units or cell_size must be provided.")
        super().__init__(num_units or cell_size, num_units or cell_size, reuse, name=name)

    def __call__(self, inputs: Tensor, state: Tensor, scope: Any = None) -> tuple[Tensor, Tensor]:
        if since("1.5"):
            return super().__call__(inputs, state, scope)
        with tf.variable_scope(scope or type(self).__name__):
            return self.call(inputs, state)

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        units, rows = self.output_size, depth(inputs.shape) + self.output_size
        shapes = [rows, 2 * units], [2 * units], [rows, units], [units]
        starts = None, tf.constant_initializer(1.0), None, tf.constant_initializer(0.0)
        gates, gate_bias, candidate, bias = (
            tf.get_variable(name, shape, initializer=start) for name, shape, start in zip(self._names, shapes, starts)
        )
        state = gen_rnn_ops.gru_block_cell(inputs, state, gates, candidate, gate_bias, bias).h
        return state, state


@member
class GRUBlockCellV2(GRUBlockCell):
    _names = ("gates/kernel", "gates/bias", "candidate/kernel", "candidate/bias")


@member
class FusedRNNCell(abc.ABC):
    """Runs over a whole time-major sequence."""

    @abc.abstractmethod
    def __call__(
        self, inputs: Any, initial_state: Nest = None, dtype: Any = None, sequence_length: Any = None, scope: Any = None
    ) -> Any: ...


@member
class FusedRNNCellAdaptor(FusedRNNCell):
    def __init__(self, cell: Any, use_dynamic_rnn: bool = False) -> None:
        self._cell, self._use_dynamic_rnn = cell, use_dynamic_rnn

    def __call__(
        self, inputs: Any, initial_state: Nest = None, dtype: Any = None, sequence_length: Any = None, scope: Any = None
    ) -> Any:
        is_list = isinstance(inputs, list)
        options = {"initial_state": initial_state, "dtype": dtype, "sequence_length": sequence_length, "scope": scope}
        if self._use_dynamic_rnn:
            outputs, state = dynamic_rnn(
                self._cell, tf.stack(inputs) if is_list else inputs, time_major=True, **options
            )
            return tf.unstack(outputs) if is_list else outputs, state
        outputs, state = static_rnn(self._cell, inputs if is_list else tf.unstack(inputs), **options)
        return outputs if is_list else tf.stack(outputs), state


@member
class TimeReversedFusedRNN(FusedRNNCell):
    def __init__(self, cell: Any) -> None:
        self._cell = cell

    def __call__(
        self, inputs: Any, initial_state: Nest = None, dtype: Any = None, sequence_length: Any = None, scope: Any = None
    ) -> Any:
        doubt("tf.contrib.rnn.TimeReversedFusedRNN")

        def reverse(steps: Any) -> Any:
            if isinstance(steps, list):
                return steps[::-1]
            return (
                steps[::-1]
                if sequence_length is None
                else tf.reverse_sequence(steps, tf.to_int64(sequence_length), 0, 1)
            )

        outputs, state = self._cell(
            reverse(inputs), initial_state=initial_state, dtype=dtype, sequence_length=sequence_length, scope=scope
        )
        return reverse(outputs), state


_WrapperBase: Any = tf.layers.Layer if since("1.5") else object


@member
class LSTMBlockWrapper(_WrapperBase):
    """Gives a `_call_cell`, which returns every step's memory and output, its initial state and its lengths."""

    if before("1.5"):

        def __call__(
            self,
            inputs: Any,
            initial_state: Nest = None,
            dtype: Any = None,
            sequence_length: Any = None,
            scope: Any = None,
        ) -> Any:
            with tf.variable_scope(scope or spelled(type(self).__name__, "lstm_block_wrapper")):
                return self.call(inputs, initial_state, dtype, sequence_length)

    def call(self, inputs: Any, initial_state: Nest = None, dtype: Any = None, sequence_length: Any = None) -> Any:
        is_list = isinstance(inputs, list)
        inputs = tf.stack(inputs) if is_list else inputs
        inputs.shape.assert_has_rank(3)
        if initial_state is None and dtype is None:
            raise ValueError("Either initial_state or dtype needs to be specified")
        start = initial_state or [tf.zeros([inputs.shape[1].value or tf.shape(inputs)[1], self.num_units], dtype)] * 2
        lengths = None if sequence_length is None else tf.to_int32(sequence_length)
        memories, outputs = self._call_cell(inputs, *start, dtype or start[0].dtype, lengths)
        if lengths is None:
            state = memories[-1], outputs[-1]
        else:
            outputs *= tf.transpose(tf.sequence_mask(lengths, tf.shape(inputs)[0], outputs.dtype))[:, :, None]
            ends = tf.stack([lengths, tf.range(tf.size(lengths))], 1)
            padded = (tf.concat([first[None], steps], 0) for first, steps in zip(start, (memories, outputs)))
            state = tuple(
                tf.gather(tf.reshape(steps, [-1, self.num_units]), ends[:, 0] * tf.size(lengths) + ends[:, 1])
                for steps in padded
            )
        return tf.unstack(outputs) if is_list else outputs, state if before("1.0") else LSTMStateTuple(*state)


@member
class LSTMBlockFusedCell(LSTMBlockWrapper):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: Any = None,
        use_peephole: bool = False,
        reuse: Any = None,
        dtype: Any = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(**({"_reuse": reuse, "name": name, "dtype": dtype} if since("1.5") else {}))
        self._num_units, self._forget_bias, self._use_peephole = num_units, forget_bias, use_peephole
        self._cell_clip = cell_clip if cell_clip is not None else 3.0 if before("1.0") else _NO_CLIP
        doubt("tf.contrib.rnn.LSTMBlockFusedCell")

    num_units = property(lambda self: self._num_units)

    def _call_cell(self, inputs: Tensor, memory: Tensor, output: Tensor, dtype: Any, lengths: Any) -> Any:
        names = _COMPATIBLE_NAMES_0_12 if before("1.0") else _NAMES
        weights = _lstm_weights(self, inputs, names)
        if since("1.5"):
            self._trainable_weights = [value for value in weights.values() if isinstance(value, tf.Variable)]
        results = gen_rnn_ops.block_lstm(tf.shape(inputs, out_type=tf.int64)[0], inputs, memory, output, **weights)
        return results.cs, results.h
