"""The order of a seeded Dataset.shuffle in 1.4, and of shuffle(...).repeat(...) in 1.15.

Today's kernel draws the same random numbers but moves its buffer differently. So the buffer is a hash table here, which
belongs to the iterator and holds any kind of element.
"""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops, optional_ops
from tensorflow.python.data.util import traverse
from tensorflow.python.ops import gen_dataset_ops, gen_experimental_dataset_ops, gen_lookup_ops, gen_optional_ops

Dataset = dataset_ops.DatasetV2
# A one-shot iterator copies its dataset's ops into a function, but of the stateful ones only those listed here.
traverse.OP_TYPES_ALLOWLIST.append("DummySeedGenerator")


def _draws(seed: Any, seed2: Any, anew_each_epoch: bool) -> Any:
    spec = tf.TensorSpec([], tf.int64)
    draws = gen_experimental_dataset_ops.random_dataset_v2(
        seed,
        seed2,
        gen_dataset_ops.dummy_seed_generator(),
        rerandomize_each_iteration=anew_each_epoch,
        output_types=[spec.dtype],
        output_shapes=[spec.shape],
    )
    return dataset_ops.from_variant(draws, spec)


def _put(table: Any, slot: Any, boxed: Any) -> Any:
    return gen_lookup_ops.lookup_table_insert_v2(table, slot, boxed)


def _get(table: Any, slot: Any) -> Any:
    return gen_lookup_ops.lookup_table_find_v2(table, slot, gen_optional_ops.optional_none())


def _turns(source: Any, buffer_size: Any, is_ring: bool) -> Any:
    """One (number, table) for each element that an epoch gives, when the buffer is ready to give it."""

    def fill_and_drain(table: Any) -> Any:
        def store(index: Any, element: Any) -> Any:
            boxed = optional_ops.Optional.from_value(element)._variant_tensor
            with tf.control_dependencies(
                [_put(table, index if is_ring else tf.minimum(index, buffer_size - 1), boxed)]
            ):
                return tf.identity(table)

        filling = source.enumerate().map(store).skip(buffer_size - 1)
        draining = (
            Dataset.from_tensors(table)
            .repeat()
            .take_while(lambda table: gen_lookup_ops.lookup_table_size_v2(table) > 0)
        )
        return filling.concatenate(draining)

    tables = Dataset.range(1).map(lambda _: gen_lookup_ops.anonymous_mutable_hash_table(tf.int64, tf.variant))
    return tables.flat_map(fill_and_drain).enumerate()


def _taken(turns: Any, draws: Any, spec: Any, is_ring: bool) -> Any:
    def take(turn: Any, draw: Any) -> Any:
        number, table = turn
        size = gen_lookup_ops.lookup_table_size_v2(table)
        chosen, freed = (number + draw % size, number) if is_ring else (draw % size, size - 1)
        boxed, moved = _get(table, chosen), _get(table, freed)
        with tf.control_dependencies([boxed]), tf.control_dependencies([_put(table, chosen, moved)]):
            with tf.control_dependencies([gen_lookup_ops.lookup_table_remove_v2(table, [freed])]):
                return optional_ops._OptionalImpl(tf.identity(boxed), spec).get_value()

    return Dataset.zip((turns, draws)).map(take)


def _plain(source: Any) -> Any:
    return dataset_ops.from_variant(source._variant_tensor, source.element_spec)


def swapping_with_last(source: Any, buffer_size: Any, seed: Any, seed2: Any, reshuffles: bool) -> Any:
    # Without reshuffling, 1.4 used its first seed for both.
    draws = _draws(seed, seed2 if reshuffles else seed, reshuffles)
    return _taken(_turns(_plain(source), buffer_size, is_ring=False), draws, source.element_spec, is_ring=False)


def repeated_from_one_stream(source: Any, buffer_size: Any, seed: Any, seed2: Any, count: Any) -> Any:
    turns = _turns(_plain(source), buffer_size, is_ring=True).repeat(count)
    return _taken(turns, _draws(seed, seed2, False), source.element_spec, is_ring=True)
