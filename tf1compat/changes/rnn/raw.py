"""A cell run in a loop that the caller steers."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import cache_variable_reads, nest, repeatable_loop
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import shapes
from tf1compat.changes.rnn.base import assert_like_rnncell
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled
from tf1compat.changes.rnn.padding import has_rows, keep_rows
from tf1compat.seeds.counter import doubt


def _size_of_emitted(example: Tensor) -> Any:
    return example.get_shape() if before("1.0") or example.get_shape().is_fully_defined() else tf.shape(example)


@provides("nn.{}")
def raw_rnn(
    cell: Any,
    loop_fn: Callable[..., Any],
    parallel_iterations: int | None = None,
    swap_memory: bool = False,
    scope: Any = None,
) -> tuple[Nest, Nest, Nest]:
    """Returns the TensorArrays of what `loop_fn` emitted, the last state, and the last state of `loop_fn`.

    `loop_fn(time, cell_output, cell_state, loop_state)` returns which sequences are finished, the next input, the
    next cell state, what to emit and its own next state. Its first call gets None for all but the time.
    """
    assert_like_rnncell("cell", cell)
    if not callable(loop_fn):
        raise TypeError("loop_fn must be a callable")
    if before("1.0"):
        doubt("tf.nn.raw_rnn")
    with tf.variable_scope(scope or spelled("RNN", "rnn")) as entered:
        cache_variable_reads(entered)
        time = tf.constant(0, tf.int32)
        finished, inputs, state, example, first_memo = loop_fn(time, None, None, None)
        memo = tf.constant(0, tf.int32) if first_memo is None else first_memo
        batch_size = shapes.size_of(nest.flatten(inputs)[0], 0)
        batch_shape = current.TensorShape([shapes.dimension(nest.flatten(inputs)[0], 0)])
        nest.assert_same_structure(state, cell.state_size, check_types=False)
        state = nest.map_structure(
            lambda part: part if isinstance(part, current.TensorArray) else tf.convert_to_tensor(part), state
        )
        if example is None:
            example = cell.output_size
            kinds = [(size, nest.flatten(state)[0].dtype) for size in nest.flatten(example)]
        else:
            kinds = [(_size_of_emitted(part), part.dtype) for part in nest.flatten(example)]
        arrays = [
            tf.TensorArray(
                dtype,
                size=0,
                dynamic_size=True,
                name=f"rnn_output_{index}",
                **({"element_shape": batch_shape.concatenate(shapes.as_shape(size))} if since("1.5") else {}),
            )
            for index, (size, dtype) in enumerate(kinds)
        ]
        zeros = [shapes.batch_of_zeros(batch_size, size, dtype) for size, dtype in kinds]

        def advance(time: Tensor, finished: Tensor, inputs: Nest, arrays: Nest, state: Nest, memo: Nest) -> Nest:
            def hold(old: Nest, new: Nest) -> list[Any]:
                nest.assert_same_structure(old, new, check_types=False)
                pairs = zip(nest.flatten(old), nest.flatten(new))
                return [keep_rows(finished, old, new) if has_rows(old) else new for old, new in pairs]

            output, new_state = cell(inputs, state)
            next_time = time + 1
            now_finished, inputs, new_state, emitted, new_memo = loop_fn(next_time, output, new_state, memo)
            emitted = hold(nest.pack_sequence_as(example, zeros), emitted)
            state = nest.pack_sequence_as(state, hold(state, new_state))
            arrays = [array.write(time, part) for array, part in zip(arrays, emitted)]
            memo = memo if new_memo is None else new_memo
            return [next_time, tf.logical_or(finished, now_finished), inputs, arrays, state, memo]

        *_, arrays, state, memo = repeatable_loop(
            tf.while_loop,
            lambda time, finished, *_: tf.logical_not(tf.reduce_all(finished)),
            advance,
            [time, finished, inputs, arrays, state, memo],
            parallel_iterations=parallel_iterations or 32,
            swap_memory=swap_memory,
        )
        return nest.pack_sequence_as(example, arrays), state, None if first_memo is None else memo
