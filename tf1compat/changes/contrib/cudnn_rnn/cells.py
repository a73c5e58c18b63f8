"""Cells with cuDNN's equations, and with the variable names under which its layers were saved."""

from typing import Any

from tf1compat.changes.contrib.rnn.block import LSTMBlockCell
from tf1compat.changes.contrib.rnn.sized import SizedCell, zeros
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Tensor
from tf1compat.changes.rnn.linear import Linear

member = provides("contrib.cudnn_rnn.{}")


@member
class CudnnCompatibleLSTMCell(LSTMBlockCell):
    def __init__(self, num_units: int, reuse: Any = None) -> None:
        super().__init__(num_units, forget_bias=0, reuse=reuse, name="cudnn_compatible_lstm_cell")
        self._scope_before_1_5 = "cudnn_compatible_lstm_cell"


@member
class CudnnCompatibleGRUCell(SizedCell):
    """The reset gate applies after the state's matrix, not before."""

    def __init__(self, num_units: int, reuse: Any = None, kernel_initializer: Any = None) -> None:
        super().__init__(num_units, num_units, reuse)
        self._kernel_initializer, self._bias_initializer = kernel_initializer, None

    def _affine(self, scope: str, operands: list[Tensor], size: int, bias: Any) -> Tensor:
        with tf.variable_scope(scope):
            return Linear(operands, size, True, self._bias_initializer or bias, self._kernel_initializer)(operands)

    def call(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        units = self.output_size
        reset, update = tf.split(
            tf.sigmoid(self._affine("gates", [inputs, state], 2 * units, tf.constant_initializer(1.0))), 2, 1
        )
        candidate = self._affine("candidate/input_projection", [inputs], units, zeros())
        candidate += reset * self._affine("candidate/hidden_projection", [state], units, zeros())
        state = (1 - update) * tf.tanh(candidate) + update * state
        return state, state
