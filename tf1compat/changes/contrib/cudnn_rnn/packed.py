"""The models whose caller keeps all weights in one flat tensor, in cuDNN's layout. From 1.5 only Keras used them."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.seeds.counter import doubt

GATES = {"LSTM": 4, "GRU": 3, "RNNRelu": 1, "RNNTanh": 1}


def direction_count(direction: str, input_mode: str) -> int:
    if direction not in ("unidirectional", "bidirectional"):
        raise ValueError(f"Invalid direction: {direction}, expecting unidirectional or bidirectional")
    if input_mode not in ("linear_input", "auto_select"):
        raise NotImplementedError(f"tf1compat provides the input_mode 'linear_input' only, not {input_mode!r}")
    return 1 + (direction == "bidirectional")


def _step(kind: str, from_input: Tensor, from_state: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
    if kind == "LSTM":
        admit, forget, candidate, emit = tf.split(from_input + from_state, 4, 1)
        c = tf.sigmoid(forget) * c + tf.sigmoid(admit) * tf.tanh(candidate)
        return tf.sigmoid(emit) * tf.tanh(c), c
    if kind == "GRU":
        x, own = tf.split(from_input, 3, 1), tf.split(from_state, 3, 1)
        reset, update = tf.sigmoid(x[0] + own[0]), tf.sigmoid(x[1] + own[1])
        return (1 - update) * tf.tanh(x[2] + reset * own[2]) + update * h, c
    return (tf.nn.relu if kind == "RNNRelu" else tf.tanh)(from_input + from_state), c


class _Packed:
    _kind = ""

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_size: int,
        input_mode: str = "linear_input",
        direction: str = "unidirectional",
        dtype: Any = current.float32,
        dropout: float = 0.0,
        seed: int = 0,
        seed2: int = 0,
    ) -> None:
        self.num_layers, self.num_units, self.input_size = num_layers, num_units, input_size
        self.input_mode, self.direction, self._directions = (
            input_mode,
            direction,
            direction_count(direction, input_mode),
        )
        self._dropout, self._seed = dropout, seed + seed2 or None
        widths = [
            input_size if index < self._directions else num_units * self._directions
            for index in range(num_layers * self._directions)
        ]
        rows = GATES[self._kind] * num_units
        # All matrices come first, each as [gates * units, inputs], and then two biases for each layer and direction.
        self._sizes = [rows * columns for width in widths for columns in (width, num_units)] + [rows] * 2 * len(widths)
        doubt(f"tf.contrib.cudnn_rnn.Cudnn{self._kind}")

    def params_size(self) -> Tensor:
        return tf.constant(sum(self._sizes))

    def _run(
        self, inputs: Tensor, h: Tensor, c: Tensor, params: Tensor, is_training: bool
    ) -> tuple[Tensor, Tensor, Tensor]:
        parts, rows = tf.split(tf.reshape(params, [sum(self._sizes)]), self._sizes), GATES[self._kind] * self.num_units
        matrices, biases, ends = parts[: len(parts) // 2], parts[len(parts) // 2 :], []
        for layer in range(self.num_layers):
            if layer and is_training and self._dropout:
                inputs = tf.nn.dropout(inputs, 1 - self._dropout, seed=self._seed)
            outputs = []
            for way in range(self._directions):
                index, order = layer * self._directions + way, -1 if way else 1
                weights = [(tf.reshape(matrices[at], [rows, -1]), biases[at]) for at in (2 * index, 2 * index + 1)]

                def step(state: Any, x: Tensor, weights: Any = weights) -> Any:
                    terms = [
                        tf.matmul(value, matrix, transpose_b=True) + bias
                        for value, (matrix, bias) in zip((x, state[0]), weights)
                    ]
                    return tuple(tf.ensure_shape(part, state[0].shape) for part in _step(self._kind, *terms, *state))

                states = tf.scan(step, inputs[::order], (h[index], c[index]))
                outputs.append(states[0][::order])
                ends.append([steps[-1] for steps in states])
            inputs = tf.concat(outputs, 2)
        return inputs, *map(tf.stack, zip(*ends))

    def __call__(self, input_data: Tensor, input_h: Tensor, params: Tensor, is_training: bool = True) -> Any:
        return self._run(input_data, input_h, input_h, params, is_training)[:2]


class CudnnLSTM(_Packed):
    _kind = "LSTM"

    def __call__(  # type: ignore[override]
        self, input_data: Tensor, input_h: Tensor, input_c: Tensor, params: Tensor, is_training: bool = True
    ) -> Any:
        return self._run(input_data, input_h, input_c, params, is_training)


MODELS: dict[str, Any] = {"LSTM": CudnnLSTM}
MODELS |= {kind: type(f"Cudnn{kind}", (_Packed,), {"_kind": kind}) for kind in ("GRU", "RNNRelu", "RNNTanh")}
for _model in MODELS.values():
    provides("contrib.cudnn_rnn.{}", before="1.5")(_model)
    provides("contrib.cudnn_rnn.python.ops.cudnn_rnn_ops.{}")(_model)
