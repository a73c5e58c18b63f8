"""A cell run over a tensor of steps, in a while loop."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import cache_variable_reads, nest, repeatable_loop
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import shapes
from tf1compat.changes.rnn.base import assert_like_rnncell, first_state, step
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.padding import Lengths, padded_step, require_vector
from tf1compat.seeds.counter import count_ops


def book_arrays(count: int) -> None:
    """In 0.12 every TensorArray object, also the one that a write returns, built a constant."""
    if before("1.0"):
        count_ops(count)


@provides("nn.{}")
def dynamic_rnn(
    cell: Any,
    inputs: Nest,
    sequence_length: Any = None,
    initial_state: Nest = None,
    dtype: Any = None,
    parallel_iterations: int | None = None,
    swap_memory: bool = False,
    time_major: bool = False,
    scope: Any = None,
) -> tuple[Nest, Nest]:
    """Returns the outputs of all steps, and each sequence's last state."""
    assert_like_rnncell("cell", cell)
    if before("1.5"):
        sequences, sequence_length = _prepare(inputs, sequence_length, time_major)
    with tf.variable_scope(scope or spelled("RNN", "rnn")) as entered:
        cache_variable_reads(entered)
        if since("1.5"):
            sequences, sequence_length = _prepare(inputs, sequence_length, time_major)
        batch_size = _batch_size(sequences)
        state = first_state(cell, initial_state, batch_size, dtype)
        if sequence_length is not None and not tf.executing_eagerly():
            sequence_length = _checked(sequence_length, batch_size)
        options = {"parallel_iterations": parallel_iterations or 32, "swap_memory": swap_memory}
        outputs, state = _loop(cell, nest.pack_sequence_as(inputs, sequences), state, sequence_length, dtype, options)
        return (outputs if time_major else nest.map_structure(_swapped, outputs)), state


def _prepare(inputs: Nest, sequence_length: Any, time_major: bool) -> tuple[list[Tensor], Tensor]:
    sequences = [tf.convert_to_tensor(sequence) for sequence in nest.flatten(inputs)]
    if not time_major:
        sequences = [_swapped(sequence) for sequence in sequences]
    if sequence_length is not None:
        sequence_length = tf.cast(sequence_length, tf.int32) if since("1.14") else tf.to_int32(sequence_length)
        require_vector(sequence_length)
        sequence_length = tf.identity(sequence_length, name="sequence_length")
    return sequences, sequence_length


def _batch_size(sequences: list[Tensor]) -> Any:
    if since("1.3"):
        return shapes.best_effort_input_batch_size(sequences)
    sizes = [tf.shape(sequence) for sequence in sequences]
    # It sliced each shape once more, to compare them.
    return [size[1] for size in (sizes[0], *sizes)][0]


def _checked(sequence_length: Tensor, batch_size: Any) -> Tensor:
    actual, expected = tf.shape(sequence_length), tf.stack([batch_size], name=spelled("pack", "stack"))
    message = [f"Expected shape for Tensor {sequence_length.name} is ", expected, " but saw shape: ", actual]
    with tf.control_dependencies([tf.Assert(tf.reduce_all(tf.equal(actual, expected)), message)]):
        return tf.identity(sequence_length, name="CheckSeqLen")


def _static_steps_and_batch(sequences: list[Tensor]) -> list[int | None]:
    common = current.TensorShape([None, None])
    for index, sequence in enumerate(sequences):
        shape = sequence.get_shape().with_rank_at_least(3)
        if not shape[2:].is_fully_defined():
            raise ValueError(
                f"Input size (depth of inputs) must be accessible via shape inference, but input {index} has {shape}"
            )
        if not common.is_compatible_with(shape[:2]):
            raise ValueError(f"All inputs must have the same steps and batch size, but saw {common} and {shape[:2]}")
        common = common.merge_with(shape[:2])
    return common.as_list()


def _loop(
    cell: Any, inputs: Nest, state: Nest, sequence_length: Tensor, dtype: Any, options: dict[str, Any]
) -> tuple[Nest, Nest]:
    sequences, output_sizes = nest.flatten(inputs), nest.flatten(cell.output_size)
    dtype = shapes.state_dtype(dtype, state)
    input_shape = tf.shape(sequences[0])
    steps = input_shape[0]
    batch_size = input_shape[1] if before("1.3") else shapes.best_effort_input_batch_size(sequences)
    static_steps, static_batch = _static_steps_and_batch(sequences)
    zeros = [shapes.batch_of_zeros(batch_size, size, dtype) for size in output_sizes]
    zero_output = nest.pack_sequence_as(cell.output_size, zeros)
    lengths = None if sequence_length is None else Lengths.of(sequence_length)
    start = tf.constant(0, tf.int32, name="time")
    with tf.name_scope("dynamic_rnn") as prefix:
        pass

    def array(name: str, element_dtype: Any, element_shape: Any) -> Any:
        book_arrays(1)
        known_shape = element_shape if since("1.5") else None
        return current.TensorArray(element_dtype, steps, tensor_array_name=prefix + name, element_shape=known_shape)

    batch_shape = current.TensorShape([static_batch])
    written = tuple(
        array(f"output_{index}", dtype, batch_shape.concatenate(shapes.as_shape(size)))
        for index, size in enumerate(output_sizes)
    )
    sources = [array(f"input_{index}", each.dtype, each.get_shape()[1:]) for index, each in enumerate(sequences)]
    sources = [source.unstack(sequence) for source, sequence in zip(sources, sequences)]
    book_arrays(len(sources))

    def advance(time: Tensor, written: tuple[Any, ...], state: Nest) -> tuple[Any, ...]:
        items = [source.read(time) for source in sources]
        for item, sequence in zip(items, sequences):
            item.set_shape(sequence.get_shape()[1:])
        item = nest.pack_sequence_as(inputs, items)
        if lengths is None:
            output, new_state = step(cell, item, state)
        else:
            output, new_state = padded_step(
                time, lengths, zero_output, state, lambda: step(cell, item, state), skip=False
            )
        written = tuple(target.write(time, part) for target, part in zip(written, nest.flatten(output)))
        book_arrays(len(written))
        return time + 1, written, _shaped_like(state, new_state)

    end = steps
    if since("1.5"):
        if since("1.6") and not tf.executing_eagerly():
            # It stops at the longest sequence. The steps that it leaves out read as zeros.
            end = tf.minimum(steps, tf.maximum(1, steps if lengths is None else lengths.longest))
        options = {**options, "maximum_iterations": steps}
    _, written, state = repeatable_loop(
        tf.while_loop, lambda time, *_: time < end, advance, (start, written, state), **options
    )
    outputs = [target.stack() for target in written]
    for output, size in zip(outputs, output_sizes):
        shapes.declare_shape(output, [static_steps, static_batch], size)
    return nest.pack_sequence_as(cell.output_size, outputs), state


def _shaped_like(state: Nest, new_state: Nest) -> Nest:
    """Up to 1.1 a cell could return a list for a tuple, or a plain tuple for an LSTMStateTuple."""
    return nest.pack_sequence_as(state, nest.flatten(new_state)) if before("1.2") else new_state


@provides("nn.{}")
def bidirectional_dynamic_rnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Nest,
    sequence_length: Any = None,
    initial_state_fw: Nest = None,
    initial_state_bw: Nest = None,
    dtype: Any = None,
    parallel_iterations: int | None = None,
    swap_memory: bool = False,
    time_major: bool = False,
    scope: Any = None,
) -> tuple[Nest, Nest]:
    """Returns the pair of both directions' outputs, and the pair of their last states."""
    assert_like_rnncell("cell_fw", cell_fw)
    assert_like_rnncell("cell_bw", cell_bw)
    time_axis, batch_axis = (0, 1) if time_major else (1, 0)

    def reverse(sequence: Tensor) -> Tensor:
        if sequence_length is None:
            return tf.reverse_v2(sequence, [time_axis])
        return tf.reverse_sequence(sequence, sequence_length, time_axis, batch_axis)

    options = dtype, parallel_iterations, swap_memory, time_major
    with tf.variable_scope(scope or spelled("BiRNN", "bidirectional_rnn")):
        with tf.variable_scope(spelled("FW", "fw")) as own:
            forward, last_fw = dynamic_rnn(cell_fw, inputs, sequence_length, initial_state_fw, *options, own)
        with tf.variable_scope(spelled("BW", "bw")) as own:
            reversed_inputs = nest.map_structure(reverse, inputs)
            backward, last_bw = dynamic_rnn(cell_bw, reversed_inputs, sequence_length, initial_state_bw, *options, own)
    return (forward, nest.map_structure(reverse, backward)), (last_fw, last_bw)


def _swapped(x: Tensor) -> Tensor:
    """The batch and time axes, which before 1.2 this loop swapped by their static rank."""
    return tf.transpose(x, [1, 0, *range(2, x.shape.ndims or 3)]) if before("1.2") else shapes.transpose_batch_time(x)
