"""The layers of 1.15. Their variables are those that a checkpoint held in place of the opaque kernel."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import since
from tf1compat.changes.contrib.cudnn_rnn.cells import CudnnCompatibleGRUCell, CudnnCompatibleLSTMCell
from tf1compat.changes.contrib.cudnn_rnn.packed import direction_count
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.cells import BasicRNNCell
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.changes.rnn.dynamic import bidirectional_dynamic_rnn, dynamic_rnn

_CELLS: dict[str, Any] = {
    "LSTM": CudnnCompatibleLSTMCell,
    "GRU": CudnnCompatibleGRUCell,
    "RNNRelu": lambda units: BasicRNNCell(units, tf.nn.relu),
    "RNNTanh": BasicRNNCell,
}
_Layer: Any = tf.layers.Layer if since("1.5") else object


class _CudnnLayer(_Layer):
    _kind = ""

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = "linear_input",
        direction: str = "unidirectional",
        dropout: float = 0.0,
        seed: Any = None,
        dtype: Any = current.float32,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: Any = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        self.num_layers, self.num_units, self.input_mode, self.direction = num_layers, num_units, input_mode, direction
        self.num_dirs, self._dropout, self._seed = direction_count(direction, input_mode), dropout, seed
        self._kernel_initializer = kernel_initializer or tf.glorot_uniform_initializer(seed)
        self._bias_initializer = bias_initializer or tf.zeros_initializer()
        self._cells = [_CELLS[self._kind](num_units) for _ in range(num_layers * self.num_dirs)]

    @property
    def trainable_weights(self) -> list[Any]:
        return [weight for cell in self._cells for weight in cell.trainable_weights]

    def state_shape(self, batch_size: Any) -> Any:
        return ([len(self._cells), batch_size, self.num_units],) * (1 + (self._kind == "LSTM"))

    def build(self, input_shape: Any) -> None:
        self.input_size, self.built = tf.TensorShape(input_shape).with_rank(3)[-1].value, True

    def _gate_by_gate(self, getter: Any, name: str, shape: Any = None, **options: Any) -> Any:
        """cuDNN had a matrix for each gate and operand, and two biases where the cells have their sum."""

        def initialize(shape: Any, dtype: Any = None, partition_info: Any = None) -> Tensor:
            units, gates = self.num_units, range(shape[-1] // self.num_units)
            if len(shape) == 1:
                copies = range(1 if "_projection" in name else 2)
                return tf.concat([tf.add_n([self._bias_initializer([units], dtype) for _ in copies]) for _ in gates], 0)
            widths = [shape[0]] if "_projection" in name else [shape[0] - units, units]
            blocks = [
                tf.concat([self._kernel_initializer([units, width], dtype) for width in widths], 1) for _ in gates
            ]
            return tf.transpose(tf.concat(blocks, 0))

        return getter(name, shape, **{**options, "initializer": initialize})

    def call(
        self,
        inputs: Tensor,
        initial_state: Any = None,
        sequence_lengths: Any = None,
        time_major: bool = True,
        training: bool = True,
    ) -> Any:
        if initial_state is not None and not isinstance(initial_state, tuple):
            raise TypeError(f"Invalid initial_state type: {type(initial_state)}, expecting tuple.")
        starts, axis = [None] * len(self._cells), 0 if time_major else 1
        if initial_state is not None:
            parts = zip(*(tf.unstack(part, len(self._cells), axis) for part in initial_state))
            starts = [LSTMStateTuple(part[1], part[0]) if self._kind == "LSTM" else part[0] for part in parts]  # type: ignore[misc]
        ends: list[Any] = []
        options = {"sequence_length": sequence_lengths, "time_major": time_major, "dtype": inputs.dtype}
        # After a `build` of the script's own, the scope says to reuse variables that the cells have yet to make.
        making = {"custom_getter": self._gate_by_gate, "reuse": tf.AUTO_REUSE, "auxiliary_name_scope": False}
        with tf.variable_scope(tf.get_variable_scope(), **making):
            for layer in range(self.num_layers):
                if layer and training and self._dropout:
                    inputs = tf.nn.dropout(inputs, 1 - self._dropout, seed=self._seed)
                if self.num_dirs == 1:
                    scope = f"rnn/multi_rnn_cell/cell_{layer}"
                    inputs, end = dynamic_rnn(
                        self._cells[layer], inputs, initial_state=starts[layer], scope=scope, **options
                    )
                    ends.append(end)
                else:
                    outputs, both = bidirectional_dynamic_rnn(
                        self._cells[2 * layer],
                        self._cells[2 * layer + 1],
                        inputs,
                        initial_state_fw=starts[2 * layer],
                        initial_state_bw=starts[2 * layer + 1],
                        scope=f"stack_bidirectional_rnn/cell_{layer}/bidirectional_rnn",
                        **options,
                    )
                    inputs, ends = tf.concat(outputs, 2), [*ends, *both]
        parts = zip(*((end.h, end.c) if self._kind == "LSTM" else (end,) for end in ends))
        return inputs, tuple(tf.stack(part, axis) for part in parts)


if since("1.5"):
    for _kind in _CELLS:
        provides("contrib.cudnn_rnn.{}")(type(f"Cudnn{_kind}", (_CudnnLayer,), {"_kind": _kind}))
for _name in "unidirection", "bidirection":
    for _home in "ops.cudnn_rnn_ops", "layers.cudnn_rnn":
        provides(f"contrib.cudnn_rnn.python.{_home}.CUDNN_RNN_{_name.upper()}")(f"{_name}al")
