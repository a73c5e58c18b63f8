"""The loop that runs a decoder until every sequence has ended."""

import abc
import collections
from typing import Any

from tf1compat.backend.active import since
from tf1compat.backend.rnn import cache_variable_reads, nest, repeatable_loop
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn import shapes
from tf1compat.changes.rnn.base import assert_like_rnncell
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.seeds.counter import doubt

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


def _unless_finished(finished: Tensor, old: Any, new: Any) -> Any:
    if isinstance(old, tf.TensorArray):
        return new
    new.set_shape(old.shape)
    return new if new.shape.ndims == 0 else tf.where(finished, old, new)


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
    doubt("tf.contrib.seq2seq.dynamic_decode")
    with tf.variable_scope(scope, "decoder") as variables:
        cache_variable_reads(variables)
        limit = (
            None
            if maximum_iterations is None
            else tf.convert_to_tensor(maximum_iterations, tf.int32, "maximum_iterations")
        )
        if limit is not None and limit.shape.ndims != 0:
            raise ValueError("maximum_iterations must be a scalar")
        finished, inputs, state = decoder.initialize()
        finished = finished if limit is None else finished | (limit <= 0)
        sizes, dtypes = decoder.output_size, decoder.output_dtype
        batch = tf.get_static_value(tf.convert_to_tensor(decoder.batch_size))
        zeros = nest.map_structure(
            lambda size, dtype: tf.zeros(shapes.join_sizes(decoder.batch_size, size), dtype), sizes, dtypes
        )

        def array(size: Any, dtype: Any) -> Any:
            is_known = isinstance(size, tf.TensorShape) and size.ndims
            return tf.TensorArray(
                dtype, 0, True, element_shape=tf.TensorShape([batch]).concatenate(size) if is_known else None
            )

        def advance(time: Tensor, arrays: Nest, state: Nest, inputs: Nest, finished: Tensor, lengths: Tensor) -> Any:
            outputs, next_state, inputs, ends = decoder.step(time, inputs, state)
            ends = ends if decoder.tracks_own_finished else ends | finished
            ends = ends if limit is None or since("1.5") else ends | (time + 1 >= limit)
            lengths = tf.where(
                ~finished if since("1.5") else ~finished & ends, tf.fill(tf.shape(lengths), time + 1), lengths
            )
            nest.assert_same_structure(state, next_state)
            if impute_finished:
                outputs = nest.map_structure(lambda zero, output: tf.where(finished, zero, output), zeros, outputs)
                next_state = nest.map_structure(
                    lambda old, new: _unless_finished(finished, old, new), state, next_state
                )
            arrays = nest.map_structure(lambda array, output: array.write(time, output), arrays, outputs)
            return time + 1, arrays, next_state, inputs, ends, lengths

        start = (
            tf.constant(0),
            nest.map_structure(array, sizes, dtypes),
            state,
            inputs,
            finished,
            tf.zeros_like(finished, tf.int32),
        )
        _, arrays, state, _, _, lengths = repeatable_loop(
            tf.while_loop,
            lambda *loop: ~tf.reduce_all(loop[4]),
            advance,
            start,
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=limit if since("1.5") else None,
        )
        outputs = nest.map_structure(lambda array: array.stack(), arrays)
        try:
            outputs, state = decoder.finalize(outputs, state, lengths)
        except NotImplementedError:
            pass
        return (
            outputs if output_time_major else nest.map_structure(shapes.transpose_batch_time, outputs),
            state,
            lengths,
        )
