"""A cell unrolled over a list of steps."""

import functools
from collections.abc import Sequence
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import cache_variable_reads, nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import shapes
from tf1compat.changes.rnn.base import assert_like_rnncell, first_state, step
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.padding import Lengths, padded_step, require_vector


def require_steps(inputs: Any) -> None:
    if not nest.is_nested(inputs):
        raise TypeError("inputs must be a sequence")
    if not inputs:
        raise ValueError("inputs must not be empty")


def _static_batch_size(first_step: Nest) -> int | None:
    batch = tf.TensorShape([None])
    for index, tensor in enumerate(nest.flatten(first_step)):
        shape = tensor.get_shape().with_rank_at_least(1)
        if not shape[1:].is_fully_defined() and shape.ndims is not None:
            raise ValueError(
                f"Input size (depth of inputs) must be accessible via shape inference, but input {index} has {shape}"
            )
        batch = batch.merge_with(shape[:1])
    return batch.as_list()[0]


@provides("nn.static_rnn", "nn.rnn")
def static_rnn(
    cell: Any,
    inputs: Sequence[Nest],
    initial_state: Nest = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> tuple[list[Nest], Nest]:
    """Returns the list of outputs, and each sequence's last state."""
    assert_like_rnncell("cell", cell)
    require_steps(inputs)
    with tf.variable_scope(scope or spelled("RNN", "rnn")) as entered:
        cache_variable_reads(entered)
        static_batch = _static_batch_size(inputs[0])
        batch_size = static_batch or tf.shape(nest.flatten(inputs[0])[0])[0]
        state = first_state(cell, initial_state, batch_size, dtype)

        def zeros(size: Any) -> Tensor:
            output = shapes.batch_of_zeros(batch_size, size, shapes.state_dtype(dtype, state))
            shapes.declare_shape(output, [static_batch] if before("1.2") else static_batch, size)
            return output

        if sequence_length is not None:
            sequence_length = tf.convert_to_tensor(sequence_length, name="sequence_length")
            require_vector(sequence_length)
            zero_output = nest.map_structure(zeros, cell.output_size)
            lengths = Lengths.of(tf.cast(sequence_length, tf.int32) if since("1.14") else tf.to_int32(sequence_length))
        outputs = []
        for time, item in enumerate(inputs):
            if time:
                entered.reuse_variables()
            call = functools.partial(step, cell, item, state)
            if sequence_length is None:
                output, state = call()
            else:
                output, state = padded_step(time, lengths, zero_output, state, call, skip=True)
            outputs.append(output)
        return outputs, state


@provides("nn.static_state_saving_rnn", "nn.state_saving_rnn")
def static_state_saving_rnn(
    cell: Any,
    inputs: Sequence[Nest],
    state_saver: Any,
    state_name: Nest,
    sequence_length: Any = None,
    scope: Any = None,
) -> tuple[list[Nest], Nest]:
    """Starts from the saver's state, and hands it the last one whenever the last output is computed."""
    names, sizes = nest.flatten(state_name), nest.flatten(cell.state_size)
    if nest.is_nested(state_name) != nest.is_nested(cell.state_size) or len(names) != len(sizes):
        raise ValueError(f"state_name must be nested like cell.state_size: {state_name} against {cell.state_size}")
    start = nest.pack_sequence_as(cell.state_size, [state_saver.state(name) for name in names])
    outputs, state = static_rnn(cell, inputs, start, sequence_length=sequence_length, scope=scope)
    with tf.control_dependencies([state_saver.save_state(*named) for named in zip(names, nest.flatten(state))]):
        outputs[-1] = nest.map_structure(tf.identity, outputs[-1])
        return outputs, nest.map_structure(tf.identity, state) if since("1.5") else state


@provides("python.ops.rnn._reverse_seq")
def reverse_steps(input_seq: Sequence[Nest], lengths: Any) -> list[Nest]:
    """Reverses each sequence within its own length."""
    if lengths is None:
        return list(reversed(input_seq))
    columns = []
    for column in zip(*map(nest.flatten, input_seq)):
        shape = functools.reduce(tf.TensorShape.merge_with, (item.get_shape() for item in column))
        joined = tf.stack(column, name=spelled("pack", "stack"))
        lengths = lengths if since("1.4") else tf.to_int64(lengths)
        columns.append(tf.unstack(tf.reverse_sequence(joined, lengths, 0, 1), name=spelled("unpack", "unstack")))
        for item in columns[-1]:
            item.set_shape(shape)
    return [nest.pack_sequence_as(item, parts) for item, parts in zip(input_seq, zip(*columns))]


@provides("nn.static_bidirectional_rnn", "nn.bidirectional_rnn")
def static_bidirectional_rnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Sequence[Nest],
    initial_state_fw: Nest = None,
    initial_state_bw: Nest = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> tuple[list[Nest], Nest, Nest]:
    """Returns each step's two outputs side by side, and each direction's last state."""
    assert_like_rnncell("cell_fw", cell_fw)
    assert_like_rnncell("cell_bw", cell_bw)
    require_steps(inputs)
    with tf.variable_scope(scope or spelled("BiRNN", "bidirectional_rnn")):
        with tf.variable_scope(spelled("FW", "fw")) as own:
            forward, last_fw = static_rnn(cell_fw, inputs, initial_state_fw, dtype, sequence_length, own)
        with tf.variable_scope(spelled("BW", "bw")) as own:
            reversed_inputs = reverse_steps(inputs, sequence_length)
            backward, last_bw = static_rnn(cell_bw, reversed_inputs, initial_state_bw, dtype, sequence_length, own)
    backward = reverse_steps(backward, sequence_length)
    return nest.map_structure(lambda *pair: tf.concat(pair, 1), forward, backward), last_fw, last_bw
