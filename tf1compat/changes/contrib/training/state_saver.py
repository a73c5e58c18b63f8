"""Truncated backpropagation over queued sequences.

A sequence is cut into segments, which wait in a barrier. A segment is ready once it has its states: the first
gets the initial ones, and each later one gets what `save_state` stores after the segment before it.
"""

from collections.abc import Mapping
from typing import Any

from tf1compat.backend.estimator_inputs import Barrier
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

Tensors = Mapping[str, Any]
_BOOKKEEPING = {
    "length": tf.int32,
    "total_length": tf.int32,
    "next_key": tf.string,
    "sequence": tf.int32,
    "sequence_count": tf.int32,
}


def _dense(tensors: Tensors | None, what: str) -> dict[str, Any]:
    if not isinstance(tensors or {}, dict):
        raise TypeError(f"{what} must be a dict")
    for name, value in (tensors or {}).items():
        if isinstance(value, tf.SparseTensor):
            raise NotImplementedError(f"{what}[{name!r}] is sparse; tf1compat's state saver takes only dense tensors")
    return {name: tf.convert_to_tensor(value) for name, value in sorted((tensors or {}).items())}


@provides("contrib.training.SequenceQueueingStateSaver")
class SequenceQueueingStateSaver:
    def __init__(
        self,
        batch_size: Any,
        num_unroll: int,
        input_length: Any,
        input_key: Any,
        input_sequences: Tensors,
        input_context: Tensors,
        initial_states: Tensors,
        capacity: int | None = None,
        allow_small_batch: bool = False,
        name: str | None = None,
    ) -> None:
        if capacity is not None and isinstance(batch_size, int) and capacity < batch_size:
            raise ValueError(f"capacity {capacity} is smaller than batch_size {batch_size}")
        self.batch_size, self.num_unroll, self._allow_small_batch = batch_size, num_unroll, allow_small_batch
        with tf.name_scope(name, "SQSS") as self.name:
            sequences, context = _dense(input_sequences, "sequences"), _dense(input_context, "context")
            self._states = _dense(initial_states, "states")
            if not sequences:
                raise ValueError("must have at least one sequence tensor")
            layout = {("own", name): (dtype, tf.TensorShape([])) for name, dtype in _BOOKKEEPING.items()}
            for name, value in sequences.items():
                shape = tf.TensorShape([num_unroll]).concatenate(value.get_shape()[1:])
                layout["sequence", name] = value.dtype, shape
            for group, values in ("context", context), ("state", self._states):
                layout.update(
                    {(group, name): (value.dtype.base_dtype, value.get_shape()) for name, value in values.items()}
                )
            self._slots = list(layout)
            self._shapes = [shape for _, shape in layout.values()]
            known = all(shape.is_fully_defined() for shape in self._shapes)
            self.barrier = Barrier([dtype for dtype, _ in layout.values()], self._shapes if known else None)
            # One token for each sequence that has been read and not yet finished.
            self._tokens = None if capacity is None else tf.FIFOQueue(capacity, [tf.int32], [[]])
            self.prefetch_op = self._insert(
                tf.convert_to_tensor(input_key), tf.cast(input_length, tf.int32), sequences, context
            )
        self._next_batch: NextQueuedSequenceBatch | None = None

    def _insert(self, key: Any, length: Any, sequences: Tensors, context: Tensors) -> Any:
        steps = tf.shape(next(iter(sequences.values())))[0]
        checks = [
            tf.Assert(
                tf.equal(steps % self.num_unroll, 0), ["The sequences' length must be a multiple of num_unroll", key]
            ),
            tf.Assert(length <= steps, ["The length must not exceed that of the sequences", key]),
        ]
        with tf.control_dependencies(checks + ([self._tokens.enqueue(0)] if self._tokens else [])):
            count = tf.identity(steps) // self.num_unroll
        numbers = tf.range(count)
        padded_number, padded_count = (tf.as_string(value, width=5, fill="0") for value in (numbers, count))
        keys = tf.string_join([padded_number, "_of_", padded_count, ":", key])

        def for_each_segment(value: Any) -> Any:
            return tf.gather(tf.expand_dims(value, 0), tf.zeros_like(numbers))

        columns = {
            ("own", "length"): tf.clip_by_value(length - numbers * self.num_unroll, 0, self.num_unroll),
            ("own", "total_length"): for_each_segment(length),
            ("own", "next_key"): tf.concat([keys[1:], [tf.string_join(["STOP:", key])]], 0),
            ("own", "sequence"): numbers,
            ("own", "sequence_count"): for_each_segment(count),
        }
        for name, value in sequences.items():
            columns["sequence", name] = tf.reshape(value, tf.concat([[count, self.num_unroll], tf.shape(value)[1:]], 0))
        columns.update({("context", name): for_each_segment(value) for name, value in context.items()})
        inserts = [self.barrier.insert_many(self._slots.index(slot), keys, column) for slot, column in columns.items()]
        with tf.control_dependencies(inserts):
            starts = [self._store(name, keys[:1], tf.expand_dims(value, 0)) for name, value in self._states.items()]
        return tf.group(*inserts, *starts, name="StateSaverPrefetchGroup")

    def _store(self, state_name: str, keys: Any, values: Any) -> Any:
        return self.barrier.insert_many(self._slots.index(("state", state_name)), keys, values)

    @property
    def next_batch(self) -> "NextQueuedSequenceBatch":
        if self._next_batch is None:
            with tf.name_scope(None), tf.name_scope(self.name):
                self._next_batch = NextQueuedSequenceBatch(self)
        return self._next_batch

    def close(self, cancel_pending_enqueues: bool = False, name: str | None = None) -> Any:
        with tf.name_scope(name, "SQSSClose") as scope:
            holders = filter(None, [self.barrier, self._tokens])
            return tf.group(*(holder.close(cancel_pending_enqueues) for holder in holders), name=scope)


@provides("contrib.training.NextQueuedSequenceBatch")
class NextQueuedSequenceBatch:
    def __init__(self, state_saver: SequenceQueueingStateSaver) -> None:
        self._saver = saver = state_saver
        self.insertion_index, self.key, values = saver.barrier.take_many(saver.batch_size, saver._allow_small_batch)
        rows = None if saver._allow_small_batch else tf.get_static_value(tf.convert_to_tensor(saver.batch_size))
        groups: dict[str, dict[str, Any]] = {"own": {}, "sequence": {}, "context": {}, "state": {}}
        for (group, name), shape, value in zip(saver._slots, saver._shapes, values):
            value.set_shape(tf.TensorShape([rows]).concatenate(shape))
            groups[group][name] = value
        self._unfinished = groups["own"]["sequence"] + 1 < groups["own"]["sequence_count"]
        if saver._tokens:
            release = saver._tokens.dequeue_many(tf.reduce_sum(tf.cast(~self._unfinished, tf.int32)))
            with tf.control_dependencies([release]):
                groups = tf.nest.map_structure(tf.identity, groups)
        vars(self).update(groups["own"])
        self._next_key = groups["own"]["next_key"]
        self.sequences, self.context, self._states = groups["sequence"], groups["context"], groups["state"]
        self.batch_size = tf.shape(self.key)[0]

    def state(self, state_name: str) -> Any:
        return self._states[state_name]

    def save_state(self, state_name: str, value: Any, name: str | None = None) -> Any:
        if state_name not in self._states:
            raise KeyError(f"state was not declared: {state_name}")
        with tf.name_scope(name, "InputQueueingStateSaver_SaveState", [value]):
            keys, values = (tf.boolean_mask(part, self._unfinished) for part in (self._next_key, value))
            return self._saver._store(state_name, keys, values)


@provides("contrib.training.batch_sequences_with_states")
def batch_sequences_with_states(
    input_key: Any,
    input_sequences: Tensors,
    input_context: Tensors,
    input_length: Any,
    initial_states: Tensors,
    num_unroll: int,
    batch_size: Any,
    num_threads: int = 3,
    capacity: int = 1000,
    allow_small_batch: bool = True,
    pad: bool = True,
    make_keys_unique: bool = False,
    make_keys_unique_seed: int | None = None,
    name: str | None = None,
) -> NextQueuedSequenceBatch:
    with tf.name_scope(name, "batch_sequences_with_states"):
        sequences = _dense(input_sequences, "sequences")
        if input_length is None:
            if not pad:
                raise ValueError("input_length is required when pad is False")
            input_length = tf.shape(next(iter(sequences.values())))[0]
        if pad:
            sequences = {name: _padded(value, num_unroll) for name, value in sequences.items()}
        if make_keys_unique:
            suffix = tf.random_uniform((), 0, 100000000, tf.int32, seed=make_keys_unique_seed)
            input_key = tf.string_join([input_key, tf.as_string(suffix)])
        saver = SequenceQueueingStateSaver(
            batch_size,
            num_unroll,
            input_length,
            input_key,
            sequences,
            input_context,
            initial_states,
            capacity,
            allow_small_batch,
        )
        ends = (tf.errors.OutOfRangeError, tf.errors.CancelledError)
        tf.train.add_queue_runner(
            tf.train.QueueRunner(saver, [saver.prefetch_op] * num_threads, queue_closed_exception_types=ends)
        )
        return saver.next_batch


def _padded(sequence: Any, multiple: int) -> Any:
    shape = tf.shape(sequence)
    filler = tf.zeros(tf.concat([[-shape[0] % multiple], shape[1:]], 0), sequence.dtype)
    padded = tf.concat([sequence, filler], 0)
    padded.set_shape(tf.TensorShape([None]).concatenate(sequence.get_shape()[1:]))
    return padded
