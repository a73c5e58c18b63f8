"""The loop that runs a decoder until every sequence has ended."""

import abc
import collections
import contextlib
import functools
from typing import Any, NamedTuple

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import cache_variable_reads, nest, repeatable_loop
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import shapes
from tf1compat.changes.rnn.base import assert_like_rnncell
from tf1compat.changes.rnn.conventions import Nest, Tensor

member = provides("contrib.seq2seq.{}")
_PRIVATE = "contrib.seq2seq.python.ops.decoder"
provides(f"{_PRIVATE}._transpose_batch_time")(shapes.transpose_batch_time)


@member
class Decoder(abc.ABC):
    tracks_own_finished = False

    @property
    def batch_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_size(self) -> Nest:
        raise NotImplementedError

    @property
    def output_dtype(self) -> Nest:
        raise NotImplementedError

    @abc.abstractmethod
    def initialize(self, name: Any = None) -> Any:
        """(finished, first inputs, first state)"""

    @abc.abstractmethod
    def step(self, time: Tensor, inputs: Nest, state: Nest, name: Any = None) -> Any:
        """(outputs, next state, next inputs, finished)"""

    def finalize(self, outputs: Nest, final_state: Nest, sequence_lengths: Tensor) -> Any:
        raise NotImplementedError


@member
class BasicDecoderOutput(collections.namedtuple("BasicDecoderOutput", ("rnn_output", "sample_id"))):
    pass


class CellDecoder(Decoder):
    """Runs a cell and then, if there is one, an output layer."""

    def __init__(self, cell: Any, output_layer: Any) -> None:
        assert_like_rnncell("cell", cell)
        if output_layer is not None and not hasattr(output_layer, "compute_output_shape"):
            raise TypeError(f"output_layer must be a Layer, received: {type(output_layer)}")
        self._cell, self._output_layer = cell, output_layer

    def _rnn_output_size(self) -> Nest:
        if self._output_layer is None:
            return self._cell.output_size
        batched = nest.map_structure(lambda size: tf.TensorShape([None]).concatenate(size), self._cell.output_size)
        layer = self._output_layer
        compute = getattr(layer, "_compute_output_shape", layer.compute_output_shape)
        return nest.map_structure(lambda shape: shape[1:], compute(batched))


@member
class BasicDecoder(CellDecoder):
    def __init__(self, cell: Any, helper: Any, initial_state: Nest, output_layer: Any = None) -> None:
        super().__init__(cell, output_layer)
        if not hasattr(helper, "next_inputs"):
            raise TypeError(f"helper must be a Helper, received: {type(helper)}")
        self._helper, self._initial_state = helper, initial_state

    @property
    def batch_size(self) -> Any:
        return self._helper.batch_size

    @property
    def output_size(self) -> Nest:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Nest:
        dtype = nest.flatten(self._initial_state)[0].dtype
        return BasicDecoderOutput(
            nest.map_structure(lambda _: dtype, self._rnn_output_size()), self._helper.sample_ids_dtype
        )

    def initialize(self, name: Any = None) -> Any:
        return *self._helper.initialize(), self._initial_state

    def step(self, time: Tensor, inputs: Nest, state: Nest, name: Any = None) -> Any:
        with tf.name_scope(name, "BasicDecoderStep"):
            outputs, state = self._cell(inputs, state)
            outputs = outputs if self._output_layer is None else self._output_layer(outputs)
            ids = self._helper.sample(time=time, outputs=outputs, state=state)
            finished, inputs, state = self._helper.next_inputs(time=time, outputs=outputs, state=state, sample_ids=ids)
        return BasicDecoderOutput(outputs, ids), state, inputs, finished


class _Loop(NamedTuple):
    time: Tensor
    arrays: Nest
    state: Nest
    inputs: Nest
    finished: Tensor
    lengths: Nest  # Empty before 1.2.


def _unless_finished(finished: Tensor, old: Any, new: Any) -> Any:
    if isinstance(old, tf.TensorArray):
        return new
    new.set_shape(old.shape)
    return new if new.shape.ndims == 0 else tf.where(finished, old, new)


def _zero_output(decoder: Any, size: Any, dtype: Any) -> Tensor:
    if since("1.8"):
        return shapes.zero_states(size, decoder.batch_size, dtype)
    inner = size if shapes.is_tensor(size) else tf.constant(tf.TensorShape(size).as_list(), tf.int32)
    return tf.zeros(tf.concat(([decoder.batch_size], inner), 0), dtype)


def _output_array(decoder: Any, size: Any, dtype: Any) -> Any:
    shape = None
    if isinstance(size, tf.TensorShape) and (size.ndims != 0 or before("1.8")):
        shape = tf.TensorShape([tf.get_static_value(tf.convert_to_tensor(decoder.batch_size))]).concatenate(size)
    return tf.TensorArray(dtype, 0, True, element_shape=shape)


def _advanced(decoder: Any, loop: _Loop, limit: Tensor | None, zeros: Nest) -> _Loop:
    """With `zeros`, a finished sequence gives those and keeps its state."""
    time, finished, lengths = loop.time, loop.finished, loop.lengths
    outputs, state, inputs, ends = decoder.step(time, loop.inputs, loop.state)
    if not (decoder.tracks_own_finished and since("1.5")):
        ends = tf.logical_or(ends, finished)
    if limit is not None and before("1.9"):
        ends = tf.logical_or(ends, time + 1 >= limit)
    if since("1.2"):
        lengths = tf.where(
            ~finished if since("1.9") else ~finished & ends, tf.fill(tf.shape(lengths), time + 1), lengths
        )
    nest.assert_same_structure(loop.state, state)
    if zeros is not None:
        outputs = nest.map_structure(functools.partial(tf.where, finished), zeros, outputs)
        state = nest.map_structure(functools.partial(_unless_finished, finished), loop.state, state)
    arrays = nest.map_structure(lambda array, output: array.write(time, output), loop.arrays, outputs)
    return _Loop(time + 1, arrays, state, inputs, ends, lengths)


@member
def dynamic_decode(
    decoder: Any,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> Any:
    if not isinstance(decoder, Decoder):
        raise TypeError(f"Expected decoder to be type Decoder, but saw: {type(decoder)}")
    with tf.variable_scope(scope if since("1.2") else scope or "decoder", "decoder") as variables:
        cache_variable_reads(variables)
        limit = maximum_iterations
        if limit is not None:
            limit = tf.convert_to_tensor(limit, tf.int32, "maximum_iterations")
            if limit.shape.ndims != 0:
                raise ValueError("maximum_iterations must be a scalar")
        finished, inputs, state = decoder.initialize()
        layout = decoder.output_size, decoder.output_dtype
        zeros = nest.map_structure(functools.partial(_zero_output, decoder), *layout)
        finished = finished if limit is None else finished | (limit <= 0)
        lengths = tf.zeros_like(finished, tf.int32) if since("1.2") else ()
        time, arrays = tf.constant(0), nest.map_structure(functools.partial(_output_array, decoder), *layout)
        _, arrays, state, _, _, lengths = repeatable_loop(
            tf.while_loop,
            lambda *loop: ~tf.reduce_all(_Loop(*loop).finished),
            lambda *loop: tuple(_advanced(decoder, _Loop(*loop), limit, zeros if impute_finished else None)),
            (time, arrays, state, inputs, finished, lengths),
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=limit if since("1.9") else None,
        )
        outputs = nest.map_structure(lambda array: array.stack(), arrays)
        with contextlib.suppress(NotImplementedError):
            outputs, state = decoder.finalize(outputs, state, lengths)
        outputs = outputs if output_time_major else nest.map_structure(shapes.transpose_batch_time, outputs)
        return (outputs, state, lengths) if since("1.2") else (outputs, state)
