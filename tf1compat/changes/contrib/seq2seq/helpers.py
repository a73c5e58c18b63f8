"""How a BasicDecoder chooses a symbol, and what it reads next."""

import abc
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import since, within
from tf1compat.backend.rnn import nest
from tf1compat.changes.contrib.seq2seq.decoding import member
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest, Tensor
from tf1compat.changes.rnn.shapes import transpose_batch_time
from tf1compat.seeds.counter import doubt

_private = provides("contrib.seq2seq.python.ops.helper.{}")


@member
class Helper(abc.ABC):
    @property
    def batch_size(self) -> Any:
        return self._batch_size  # type: ignore[attr-defined]

    @property
    def sample_ids_shape(self) -> Any:
        return tf.TensorShape(getattr(self, "_sample_shape", None) or [])

    @property
    def sample_ids_dtype(self) -> Any:
        return getattr(self, "_sample_dtype", None) or tf.int32

    @abc.abstractmethod
    def initialize(self, name: Any = None) -> Any:
        """(finished, first inputs)"""

    @abc.abstractmethod
    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor: ...

    @abc.abstractmethod
    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:
        """(finished, next inputs, next state)"""


@member
class CustomHelper(Helper):
    def __init__(
        self,
        initialize_fn: Any,
        sample_fn: Any,
        next_inputs_fn: Any,
        sample_ids_shape: Any = None,
        sample_ids_dtype: Any = None,
    ) -> None:
        self._initialize_fn, self._sample_fn, self._next_inputs_fn = initialize_fn, sample_fn, next_inputs_fn
        self._sample_shape, self._sample_dtype = sample_ids_shape, sample_ids_dtype

    def initialize(self, name: Any = None) -> Any:
        finished, inputs = self._initialize_fn()
        self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:
        return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:
        return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


@_private
def _unstack_ta(inp: Tensor) -> Any:
    return tf.TensorArray(inp.dtype, tf.shape(inp)[0], element_shape=inp.shape[1:]).unstack(inp)


def _time_major(inputs: Nest, is_already: bool) -> Nest:
    inputs = inputs if isinstance(inputs, (tuple, dict)) else tf.convert_to_tensor(inputs, name="inputs")
    return inputs if is_already else nest.map_structure(transpose_batch_time, inputs)


def _likeliest(outputs: Tensor, is_direct: bool) -> Tensor:
    return tf.argmax(outputs, -1, output_type=tf.int32) if is_direct else tf.cast(tf.argmax(outputs, -1), tf.int32)


def embedder(embedding: Any) -> Any:
    return embedding if callable(embedding) else lambda ids: tf.nn.embedding_lookup(embedding, ids)


@member
class TrainingHelper(Helper):
    def __init__(self, inputs: Nest, sequence_length: Any, time_major: bool = False, name: Any = None) -> None:
        with tf.name_scope(name, "TrainingHelper"):
            self._inputs, inputs = inputs, _time_major(inputs, time_major)
            self._input_tas = nest.map_structure(_unstack_ta, inputs)
            self._sequence_length = tf.convert_to_tensor(sequence_length, name="sequence_length")
            if self._sequence_length.shape.ndims != 1:
                raise ValueError(
                    f"Expected sequence_length to be a vector, but received shape: {self._sequence_length.shape}"
                )
            self._zero_inputs = nest.map_structure(lambda steps: tf.zeros_like(steps[0, :]), inputs)
            self._batch_size = tf.size(sequence_length)

    inputs = property(lambda self: self._inputs)
    sequence_length = property(lambda self: self._sequence_length)

    def _read(self, time: Any) -> tuple[Tensor, Nest]:
        finished = tf.greater_equal(time, self._sequence_length)
        read = lambda: nest.map_structure(lambda array: array.read(time), self._input_tas)  # noqa: E731
        return finished, tf.cond(tf.reduce_all(finished), lambda: self._zero_inputs, read)

    def initialize(self, name: Any = None) -> Any:
        with tf.name_scope(name, "TrainingHelperInitialize"):
            return self._read(0)

    def sample(self, time: Tensor, outputs: Nest, name: Any = None, **unused_kwargs: Any) -> Tensor:  # type: ignore[override]
        with tf.name_scope(name, "TrainingHelperSample"):
            return _likeliest(outputs, is_direct=within("1.5", "1.6"))

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None, **unused_kwargs: Any) -> Any:  # type: ignore[override]
        with tf.name_scope(name, "TrainingHelperNextInputs"):
            return *self._read(time + 1), state


@_private
def bernoulli_sample(
    probs: Any = None, logits: Any = None, dtype: Any = current.int32, sample_shape: Any = (), seed: Any = None
) -> Tensor:
    return tf.distributions.Bernoulli(logits, probs, dtype).sample(sample_shape, seed)


@_private
def categorical_sample(logits: Any, dtype: Any = current.int32, sample_shape: Any = (), seed: Any = None) -> Tensor:
    return tf.distributions.Categorical(logits, dtype=dtype).sample(sample_shape, seed)


def _replaced_rows(chosen: Tensor, inputs: Tensor, make: Any) -> Tensor:
    """`make` gets the numbers of the chosen rows, and gives what takes their place."""
    rows, others = (tf.to_int32(tf.where(mask)) for mask in (chosen, ~chosen))
    merged = tf.scatter_nd(rows, make(rows[:, 0]), tf.shape(inputs)) + tf.scatter_nd(
        others, tf.gather(inputs, others[:, 0]), tf.shape(inputs)
    )
    merged.set_shape(inputs.shape)
    return merged


@member
class ScheduledEmbeddingTrainingHelper(TrainingHelper):
    def __init__(
        self,
        inputs: Nest,
        sequence_length: Any,
        embedding: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: Any = None,
        scheduling_seed: Any = None,
        name: Any = None,
    ) -> None:
        doubt("scheduled sampling")
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn, self._seed, self._scheduling_seed = embedder(embedding), seed, scheduling_seed
        self._sampling_probability = tf.convert_to_tensor(sampling_probability, name="sampling_probability")

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:  # type: ignore[override]
        samples = tf.random_uniform([self.batch_size], seed=self._scheduling_seed) < self._sampling_probability
        return tf.where(samples, categorical_sample(outputs, seed=self._seed), tf.fill([self.batch_size], -1))

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:  # type: ignore[override]
        finished, given, state = super().next_inputs(time, outputs, state, name)

        def sampled() -> Tensor:
            return _replaced_rows(sample_ids > -1, given, lambda rows: self._embedding_fn(tf.gather(sample_ids, rows)))

        return finished, tf.cond(tf.reduce_all(finished), lambda: given, sampled), state


@provides("contrib.seq2seq.{}", renamed={"next_input_layer": "next_inputs_fn"})
class ScheduledOutputTrainingHelper(TrainingHelper):
    def __init__(
        self,
        inputs: Nest,
        sequence_length: Any,
        sampling_probability: Any,
        time_major: bool = False,
        seed: Any = None,
        next_inputs_fn: Any = None,
        auxiliary_inputs: Any = None,
        name: Any = None,
    ) -> None:
        self._auxiliary = None if auxiliary_inputs is None else _time_major(auxiliary_inputs, time_major)
        inputs = inputs if auxiliary_inputs is None else tf.concat([inputs, auxiliary_inputs], -1)
        doubt("scheduled sampling")
        super().__init__(inputs, sequence_length, time_major, name)
        self._sampling_probability = tf.convert_to_tensor(sampling_probability, name="sampling_probability")
        self._seed, self._next_inputs_fn = seed, next_inputs_fn or (lambda outputs: outputs)

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:  # type: ignore[override]
        return bernoulli_sample(self._sampling_probability, sample_shape=self.batch_size, seed=self._seed)

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:  # type: ignore[override]
        finished, given, state = super().next_inputs(time, outputs, state, name)
        chosen = tf.cast(sample_ids, tf.bool)

        def own_outputs(rows: Tensor) -> Tensor:
            fed = self._next_inputs_fn(tf.gather(outputs, rows))
            return fed if self._auxiliary is None else tf.concat([fed, tf.gather(self._auxiliary[time + 1], rows)], -1)

        is_idle = tf.reduce_all(finished) | ~tf.reduce_any(chosen)
        return finished, tf.cond(is_idle, lambda: given, lambda: _replaced_rows(chosen, given, own_outputs)), state


def checked_tokens(start_tokens: Any, end_token: Any) -> tuple[Tensor, Tensor]:
    starts, end = (
        tf.convert_to_tensor(start_tokens, tf.int32, "start_tokens"),
        tf.convert_to_tensor(end_token, tf.int32, "end_token"),
    )
    if starts.shape.ndims != 1 or end.shape.ndims != 0:
        raise ValueError("start_tokens must be a vector, and end_token must be a scalar")
    return starts, end


@member
class GreedyEmbeddingHelper(Helper):
    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = embedder(embedding)
        self._start_tokens, self._end_token = checked_tokens(start_tokens, end_token)
        self._batch_size, self._start_inputs = tf.size(start_tokens), self._embedding_fn(self._start_tokens)

    def initialize(self, name: Any = None) -> Any:
        return tf.tile([False], [self._batch_size]), self._start_inputs

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:
        return _likeliest(outputs, is_direct=since("1.5"))

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:
        finished = tf.equal(sample_ids, self._end_token)
        return (
            finished,
            tf.cond(tf.reduce_all(finished), lambda: self._start_inputs, lambda: self._embedding_fn(sample_ids)),
            state,
        )


@member
class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    def __init__(
        self, embedding: Any, start_tokens: Any, end_token: Any, softmax_temperature: Any = None, seed: Any = None
    ) -> None:
        doubt("SampleEmbeddingHelper")
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature, self._seed = softmax_temperature, seed

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:
        logits = outputs if self._softmax_temperature is None else outputs / self._softmax_temperature
        return categorical_sample(logits, seed=self._seed)


@member
class InferenceHelper(Helper):
    def __init__(
        self,
        sample_fn: Any,
        sample_shape: Any,
        sample_dtype: Any,
        start_inputs: Any,
        end_fn: Any,
        next_inputs_fn: Any = None,
    ) -> None:
        doubt("InferenceHelper")
        self._sample_fn, self._end_fn, self._next_inputs_fn = sample_fn, end_fn, next_inputs_fn or (lambda ids: ids)
        self._sample_shape, self._sample_dtype = sample_shape, sample_dtype
        self._batch_size, self._start_inputs = (
            tf.shape(start_inputs)[0],
            tf.convert_to_tensor(start_inputs, name="start_inputs"),
        )

    def initialize(self, name: Any = None) -> Any:
        return tf.tile([False], [self._batch_size]), self._start_inputs

    def sample(self, time: Tensor, outputs: Nest, state: Nest, name: Any = None) -> Tensor:
        return self._sample_fn(outputs)

    def next_inputs(self, time: Tensor, outputs: Nest, state: Nest, sample_ids: Tensor, name: Any = None) -> Any:
        return self._end_fn(sample_ids), self._next_inputs_fn(sample_ids), state
