"""The order of a seeded Dataset.shuffle in 1.4, and of shuffle(...).repeat(...) in 1.15.

Today's kernel draws the same random numbers but moves its buffer differently. So the buffer is a hash table here, from
positions to elements. Each turn gives the element at a chosen position, and moves the one at a freed position there.
A function call costs far more than an element, so turns are taken many at a time.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops, from_tensor_slices_op, optional_ops
from tensorflow.python.data.util import structure, traverse
from tensorflow.python.ops import gen_lookup_ops, gen_optional_ops, gen_stateless_random_ops_v2

from tf1compat.backend.dataset_functions import op_types

Dataset = dataset_ops.DatasetV2
# A one-shot iterator copies its dataset's ops into a function, but of the stateful ones only those listed here.
traverse.OP_TYPES_ALLOWLIST.append("AnonymousMutableHashTable")
_AT_ONCE = 128
_DOUBLINGS = 8  # An element moves at most once a turn, and about log(n) times while n elements drain.
_PHILOX = 1
_ORDER_MATTERS = ("Random", "Multinomial", "Truncated", "SampleDistorted", "PyFunc", "EagerPyFunc", "Assign", "ReadVar")


def _draws(seeds: Any, first: Any, count: Any) -> Any:
    """The 32-bit numbers of the stream that a dataset draws from, as int64."""
    key, counter = (tf.bitcast(tf.stack(words), tf.uint64) for words in ([seeds[0]], [first // 4, seeds[1]]))
    shape = [first % 4 + count]
    numbers = gen_stateless_random_ops_v2.stateless_random_uniform_full_int_v2(shape, key, counter, _PHILOX, tf.uint32)
    return tf.cast(numbers[first % 4 :], tf.int64)


def _origins(chosen: Any, freed: Any) -> tuple[Any, Any]:
    """Where, before all these turns, the element lay that each turn gives, and the one that it moves."""
    count = tf.size(chosen, out_type=tf.int64)
    turns = tf.range(count)
    writes = -tf.nn.top_k(-(chosen * count + turns), tf.size(chosen)).values

    def last_writer(positions: Any) -> tuple[Any, Any]:
        after = tf.searchsorted(writes, positions * count + turns)
        write = tf.gather(writes, tf.maximum(after - 1, 0)) - positions * count
        return (after > 0) & (write >= 0), write % count

    was_written, writer = last_writer(freed)
    first_mover = tf.where(was_written, writer, turns)
    for _ in range(_DOUBLINGS):
        first_mover = tf.gather(first_mover, first_mover)
    moved = tf.gather(freed, first_mover)
    was_written, writer = last_writer(chosen)
    return tf.where(was_written, tf.gather(moved, writer), chosen), moved


class _Tokens(NamedTuple):
    """A source's elements as scalars that a table can hold, and the way back from vectors of those."""

    scalars: Any
    nothing: Callable[[], Any]
    restore: Callable[[Any], Any]
    at_once: int = _AT_ONCE


def _tokens(source: Any) -> _Tokens:
    inner, spec = getattr(source, "_dataset", source), source.element_spec
    plain = dataset_ops.from_variant(source._variant_tensor, spec)
    if isinstance(inner, from_tensor_slices_op._TensorSliceDataset) and len(inner._tensors) == len(
        tf.nest.flatten(spec)
    ):
        if all(type(part) is tf.TensorSpec for part in tf.nest.flatten(spec)):

            def rows(indices: Any) -> Any:
                parts = [tf.gather(tensor, indices) for tensor in inner._tensors]
                return structure.from_compatible_tensor_list(
                    tf.nest.map_structure(lambda s: s._batch(None), spec), parts
                )

            positions = Dataset.range(tf.shape(inner._tensors[0], out_type=tf.int64)[0])
            return _Tokens(
                positions, lambda: tf.constant(0, tf.int64), lambda data: data.rebatch(_AT_ONCE).map(rows).unbatch()
            )
    # Reading further ahead than the old buffer did would change what random ops and Python code see.
    at_once = 1 if any(kind.startswith(_ORDER_MATTERS) for kind in op_types(source)) else _AT_ONCE
    if isinstance(spec, tf.TensorSpec) and spec.shape.ndims == 0 and spec.dtype in (tf.string, tf.int64):
        return _Tokens(plain, lambda: tf.zeros([], spec.dtype), Dataset.unbatch, at_once)
    is_tuple = type(spec) is tuple
    boxed = plain.map(lambda *parts: optional_ops.Optional.from_value(parts if is_tuple else parts[0])._variant_tensor)
    return _Tokens(
        boxed,
        gen_optional_ops.optional_none,
        lambda data: data.unbatch().map(lambda box: optional_ops._OptionalImpl(box, spec).get_value()),
        at_once,
    )


def _shuffled(source: Any, buffer_size: Any, epochs: Any, next_seeds: Callable[[], Any], is_ring: bool) -> Any:
    tokens = _tokens(source)
    dtype = tokens.scalars.element_spec.dtype

    def take_turns(table: Any, seeds: Any, state: Any, arrivals: Any) -> Any:
        """An epoch ends with no arrivals."""
        stored, given, drawn = state
        is_end = tf.equal(tf.size(arrivals), 0)
        now_stored = stored + tf.size(arrivals, out_type=tf.int64)
        now_given = tf.where(is_end, now_stored, tf.maximum(now_stored - buffer_size + 1, 0))
        turns = tf.range(given, now_given)
        sizes = tf.minimum(buffer_size, now_stored - turns)
        offsets = _draws(seeds, drawn, now_given - given) % sizes
        if is_ring:
            chosen, freed = turns + offsets, turns
        else:
            freed = tf.where(tf.equal(sizes, buffer_size), turns + sizes - 1, sizes - 1)
            chosen = tf.where(tf.equal(offsets, sizes - 1), freed, offsets)
        with tf.control_dependencies(
            [gen_lookup_ops.lookup_table_insert_v2(table, tf.range(stored, now_stored), arrivals)]
        ):
            taken, moved = (
                gen_lookup_ops.lookup_table_find_v2(table, at, tokens.nothing()) for at in _origins(chosen, freed)
            )
        with (
            tf.control_dependencies([taken]),
            tf.control_dependencies([gen_lookup_ops.lookup_table_insert_v2(table, chosen, moved)]),
        ):
            with tf.control_dependencies([gen_lookup_ops.lookup_table_remove_v2(table, freed)]):
                taken = tf.reshape(taken, [-1])
        goes_on = tf.cast(~is_end, tf.int64)
        return (now_stored * goes_on, now_given * goes_on, drawn + now_given - given), (taken, now_stored)

    def through(table: Any, seeds: Any) -> Any:
        end = Dataset.from_tensors(tf.reshape(tokens.nothing(), [1])[:0])
        arrivals = tokens.scalars.batch(tokens.at_once).concatenate(end).repeat(epochs)
        start = (tf.constant(0, tf.int64),) * 3
        turns = arrivals.scan(start, lambda state, some: take_turns(table, seeds, state, some))
        return turns.take_while(lambda _, stored: stored > 0).map(lambda taken, _: taken)

    # Each iterator makes its own table.
    once = Dataset.range(1).map(lambda _: (gen_lookup_ops.anonymous_mutable_hash_table(tf.int64, dtype), next_seeds()))
    return dataset_ops.from_variant(tokens.restore(once.flat_map(through))._variant_tensor, source.element_spec)


def swapping_with_last(source: Any, buffer_size: Any, seed: Any, seed2: Any, reshuffles: bool) -> Any:
    if not reshuffles:
        # 1.4 then used its first seed for both.
        return _shuffled(source, buffer_size, 1, lambda: tf.stack([seed, seed]), is_ring=False)
    epochs_begun = gen_lookup_ops.anonymous_mutable_hash_table(tf.int64, tf.int64)

    def next_seeds() -> Any:
        zero = tf.constant(0, tf.int64)
        epoch = tf.reshape(gen_lookup_ops.lookup_table_find_v2(epochs_begun, zero, zero), [])
        with tf.control_dependencies([gen_lookup_ops.lookup_table_insert_v2(epochs_begun, zero, epoch + 1)]):
            return _draws([seed, seed2], 2 * epoch, 2)

    return _shuffled(source, buffer_size, 1, next_seeds, is_ring=False)


def repeated_from_one_stream(source: Any, buffer_size: Any, seed: Any, seed2: Any, count: Any) -> Any:
    return _shuffled(source, buffer_size, count, lambda: tf.stack([seed, seed2]), is_ring=True)
