"""Recurrent cells with the old layout of weights, and the loops that run them."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf

from tf1compat.migration.port.library.layers import Affine, Dense

Step = Callable[[Any, Any], tuple[tf.Tensor, Any]]


class RNNCell(Affine):
    def __call__(self, x: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        h = tf.tanh(self.biased(tf.matmul(tf.concat([x, state], 1), self.kernel)))
        return h, h


class LSTMCell(Affine):
    """Unlike Keras's, its gates are in the order i, c, f, o, its state is (c, h), and it adds `forget_bias`."""

    def __init__(self, kernel: tf.Tensor, bias: tf.Tensor, forget_bias: float = 1.0) -> None:
        super().__init__(kernel, bias)
        self.forget_bias = forget_bias

    def __call__(self, x: tf.Tensor, state: tuple[tf.Tensor, tf.Tensor]) -> tuple[tf.Tensor, Any]:
        c, h = state
        admit, candidate, forget, emit = tf.split(self.biased(tf.matmul(tf.concat([x, h], 1), self.kernel)), 4, 1)
        c = c * tf.sigmoid(forget + self.forget_bias) + tf.sigmoid(admit) * tf.tanh(candidate)
        h = tf.tanh(c) * tf.sigmoid(emit)
        return h, (c, h)


class GRUCell(tf.Module):
    """Unlike Keras's default, it applies the reset gate before the candidate's matrix."""

    def __init__(self, gate_kernel: tf.Tensor, gate_bias: tf.Tensor, kernel: tf.Tensor, bias: tf.Tensor) -> None:
        super().__init__()
        self.gates, self.candidate = Dense(gate_kernel, gate_bias), Dense(kernel, bias)

    def __call__(self, x: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        reset, update = tf.split(tf.sigmoid(self.gates(tf.concat([x, state], 1))), 2, 1)
        h = update * state + (1 - update) * tf.tanh(self.candidate(tf.concat([x, reset * state], 1)))
        return h, h


def padded_step(step: Step, x: Any, state: Any, time: Any, lengths: Any) -> tuple[tf.Tensor, Any]:
    """A sequence that has ended gives zeros and keeps its state."""
    output, new_state = step(x, state)
    if lengths is None:
        return output, new_state
    running = time < tf.cast(lengths, tf.int32)

    def pick(new: tf.Tensor, old: tf.Tensor) -> tf.Tensor:
        return tf.where(tf.reshape(running, [-1] + [1] * (new.shape.rank - 1)), new, old) if new.shape.rank else new

    return pick(output, tf.zeros_like(output)), tf.nest.map_structure(pick, new_state, state)


def static_rnn(step: Step, inputs: Sequence[Any], state: Any, lengths: Any = None) -> tuple[list[tf.Tensor], Any]:
    outputs = []
    for time, x in enumerate(inputs):
        output, state = padded_step(step, x, state, time, lengths)
        outputs.append(output)
    return outputs, state


def dynamic_rnn(
    step: Step, inputs: tf.Tensor, state: Any, lengths: Any = None, time_major: bool = False, stop_early: bool = False
) -> tuple[tf.Tensor, Any]:
    """With `stop_early`, the loop ends with the longest sequence. The results are the same."""

    def swapped(x: tf.Tensor) -> tf.Tensor:
        return x if time_major else tf.transpose(x, [1, 0, *range(2, x.shape.rank)])

    inputs = swapped(inputs)
    count = tf.shape(inputs)[0]
    end = tf.clip_by_value(tf.cast(tf.reduce_max(lengths), tf.int32), 1, count) if stop_early else count
    items = tf.TensorArray(inputs.dtype, count, element_shape=inputs.shape[1:]).unstack(inputs)
    shapes = []

    def advance(time: tf.Tensor, outputs: tf.TensorArray, state: Any) -> tuple[Any, ...]:
        output, new_state = padded_step(step, items.read(time), state, time, lengths)
        shapes.append(output.shape)
        new_state = tf.nest.map_structure(lambda new, old: tf.ensure_shape(new, old.shape), new_state, state)
        return time + 1, outputs.write(time, output), new_state

    state = tf.nest.map_structure(tf.convert_to_tensor, state)
    start = 0, tf.TensorArray(tf.nest.flatten(state)[-1].dtype, end), state
    _, outputs, state = tf.while_loop(lambda time, *_: time < end, advance, start, maximum_iterations=end)
    outputs = tf.ensure_shape(outputs.stack(), [None, *shapes[0]])
    if stop_early:
        outputs = tf.pad(outputs, [[0, count - end]] + [[0, 0]] * shapes[0].rank)
    return swapped(tf.ensure_shape(outputs, [inputs.shape[0], *shapes[0]])), state
