"""Recurrent cells with the old layout of weights, and the loops that run them."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow as tf

from tf1compat.migration.port.library.layers import Affine, Dense

Step = Callable[[Any, Any], tuple[tf.Tensor, Any]]


class RNNCell(Affine):
    def __init__(self, kernel: tf.Tensor, bias: tf.Tensor, activation: Any = tf.tanh) -> None:
        super().__init__(kernel, bias)
        self.activation = activation

    def __call__(self, x: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        h = self.activation(self.biased(tf.matmul(tf.concat([x, state], 1), self.kernel)))
        return h, h


class LSTMCell(Affine):
    """Unlike Keras's, its gates are in the order i, c, f, o, its state is (c, h), and it adds `forget_bias`."""

    def __init__(
        self,
        kernel: tf.Tensor,
        bias: tf.Tensor,
        forget_bias: float = 1.0,
        activation: Any = tf.tanh,
        clip: float | None = None,
        peepholes: Sequence[tf.Tensor] = (),
        projection: tf.Tensor | None = None,
    ) -> None:
        """`peepholes` are those of the forget gate, the input gate and the output gate."""
        super().__init__(kernel, bias)
        self.forget_bias, self.activation, self.clip = forget_bias, activation, clip
        self.peepholes = [tf.Variable(peephole) for peephole in peepholes]
        self.projection = None if projection is None else tf.Variable(projection)

    def __call__(self, x: tf.Tensor, state: tuple[tf.Tensor, tf.Tensor]) -> tuple[tf.Tensor, Any]:
        return self._gated(self.biased(tf.matmul(tf.concat([x, state[1]], 1), self.kernel)), state[0])

    def for_sequence(self, inputs: tf.Tensor) -> tuple[Step, tf.Tensor]:
        """A faster step and its inputs, which have been through their part of the kernel all at once."""
        of_inputs, of_state = tf.split(self.kernel, [inputs.shape[-1], -1])
        projected = self.biased(tf.tensordot(inputs, of_inputs, 1))
        return lambda x, state: self._gated(x + tf.matmul(state[1], of_state), state[0]), projected

    def _gated(self, gates: tf.Tensor, c: tf.Tensor) -> tuple[tf.Tensor, Any]:
        admit, candidate, forget, emit = tf.split(gates, 4, 1)
        if self.peepholes:
            forget, admit = forget + self.peepholes[0] * c, admit + self.peepholes[1] * c
        c = c * tf.sigmoid(forget + self.forget_bias) + tf.sigmoid(admit) * self.activation(candidate)
        if self.clip is not None:
            c = tf.clip_by_value(c, -self.clip, self.clip)
        if self.peepholes:
            emit += self.peepholes[2] * c
        h = self.activation(c) * tf.sigmoid(emit)
        if self.projection is not None:
            h = tf.matmul(h, self.projection)
        return h, (c, h)


class GRUCell(tf.Module):
    """Unlike Keras's default, it applies the reset gate before the candidate's matrix."""

    def __init__(
        self,
        gate_kernel: tf.Tensor,
        gate_bias: tf.Tensor,
        kernel: tf.Tensor,
        bias: tf.Tensor,
        activation: Any = tf.tanh,
    ) -> None:
        super().__init__()
        self.gates, self.candidate, self.activation = Dense(gate_kernel, gate_bias), Dense(kernel, bias), activation

    def __call__(self, x: tf.Tensor, state: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        reset, update = tf.split(tf.sigmoid(self.gates(tf.concat([x, state], 1))), 2, 1)
        h = update * state + (1 - update) * self.activation(self.candidate(tf.concat([x, reset * state], 1)))
        return h, h


def steady_loop(condition: Callable[..., Any], body: Callable[..., Any], start: Any, **options: Any) -> Any:
    """A `tf.while_loop` whose tensors are declared to keep their shapes, where TensorFlow cannot see that they do."""

    def steady_body(*values: Any) -> Any:
        results = body(*values)
        for value, result in zip(values, results, strict=True):
            if isinstance(result, tf.Tensor):
                result.set_shape(value.shape)
        return results

    return tf.while_loop(condition, steady_body, start, **options)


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
    step: Step,
    inputs: tf.Tensor,
    state: Any,
    lengths: Any = None,
    time_major: bool = False,
    stop_early: bool = True,
    dtype: Any = None,
) -> tuple[tf.Tensor, Any]:
    """With `stop_early`, the loop ends with the longest sequence. That changes only how many random draws it makes."""
    stop_early = stop_early and lengths is not None

    def swapped(x: tf.Tensor) -> tf.Tensor:
        return x if time_major else tf.transpose(x, [1, 0, *range(2, x.shape.rank)])

    inputs = swapped(inputs)
    if hasattr(step, "for_sequence"):
        step, inputs = step.for_sequence(inputs)
    count = tf.shape(inputs)[0]
    end = tf.clip_by_value(tf.cast(tf.reduce_max(lengths), tf.int32), 1, count) if stop_early else count
    items = tf.TensorArray(inputs.dtype, count, element_shape=inputs.shape[1:]).unstack(inputs)
    shapes = []

    def advance(time: tf.Tensor, outputs: tf.TensorArray, state: Any) -> tuple[Any, ...]:
        output, new_state = padded_step(step, items.read(time), state, time, lengths)
        shapes.append(output.shape)
        tf.nest.map_structure(lambda new, old: new.set_shape(old.shape), new_state, state)
        return time + 1, outputs.write(time, output), new_state

    state = tf.nest.map_structure(tf.convert_to_tensor, state)
    start = 0, tf.TensorArray(dtype or tf.nest.flatten(state)[-1].dtype, end), state
    _, outputs, state = tf.while_loop(lambda time, *_: time < end, advance, start)
    outputs = tf.ensure_shape(outputs.stack(), [None, *shapes[0]])
    if stop_early:
        outputs = tf.pad(outputs, [[0, count - end]] + [[0, 0]] * shapes[0].rank)
    return swapped(tf.ensure_shape(outputs, [inputs.shape[0], *shapes[0]])), state


def bidirectional_rnn(
    steps: tuple[Step, Step], inputs: tf.Tensor, states: tuple[Any, Any], lengths: Any = None, **options: Any
) -> tuple[Any, Any]:
    """Returns the outputs of both directions, and their last states. The options are those of `dynamic_rnn`."""
    time_axis = 0 if options.get("time_major") else 1

    def backwards(x: tf.Tensor) -> tf.Tensor:
        if lengths is None:
            return tf.reverse(x, [time_axis])
        return tf.reverse_sequence(x, lengths, time_axis, 1 - time_axis)

    forward, forward_state = dynamic_rnn(steps[0], inputs, states[0], lengths, **options)
    backward, backward_state = dynamic_rnn(steps[1], backwards(inputs), states[1], lengths, **options)
    return (forward, backwards(backward)), (forward_state, backward_state)
