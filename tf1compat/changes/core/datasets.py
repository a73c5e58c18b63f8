"""tf.data: the order of seeded shuffles, and other habits of datasets."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import old_shuffles
from tf1compat.backend.active import before, since, within
from tf1compat.backend.dataset_functions import op_types
from tf1compat.backend.internals import dataset_ops, is_eager, iterator_ops, ops
from tf1compat.changes.registry import replaces
from tf1compat.seeds.counter import counted_as, doubt

_Dataset = dataset_ops.DatasetV1


def _result(replacement: Any, stock_result: Any) -> Any:
    """Keeps what lay upstream, such as its options, in sight of the iterator."""
    replacement._inputs = lambda: [stock_result]
    replacement._options_attr = stock_result._options_attr
    return dataset_ops.DatasetV1Adapter(replacement)


def _is_seeded(seed: Any) -> bool:
    return seed is not None or (ops.context.global_seed() if is_eager() else tf.get_default_graph().seed) is not None


@replaces(_Dataset, "shuffle", since="1.6", eager=True)
def _shuffle(
    stock: Any, source: Any, buffer_size: Any, seed: Any = None, reshuffle_each_iteration: Any = None, **more: Any
) -> Any:
    dataset = stock(source, buffer_size, seed, reshuffle_each_iteration in (None, True), **more)
    if _is_seeded(seed) and (reshuffle_each_iteration in (None, True) or within("1.13", "1.14")):
        dataset._tf1compat_shuffle = source, dataset._dataset
    elif _is_seeded(seed) and before("1.13"):
        # With no reshuffling, it used its first seed for both.
        size, first = dataset._dataset._buffer_size, dataset._dataset._seed
        return _result(old_shuffles.repeated_from_one_stream(source, size, first, first, 1), dataset)
    return dataset


@replaces(_Dataset, "repeat", since="1.6", eager=True)
def _repeat(stock: Any, shuffled: Any, count: Any = None, **more: Any) -> Any:
    """From 1.13 on, the graph optimizer fused the two, as shuffle_and_repeat always had."""
    dataset = stock(shuffled, count, **more)
    if not hasattr(shuffled, "_tf1compat_shuffle") or not (since("1.13") or hasattr(shuffled, "_tf1compat_fuses")):
        return dataset
    source, shuffle = shuffled._tf1compat_shuffle
    with counted_as(0):
        fused = old_shuffles.repeated_from_one_stream(
            source, shuffle._buffer_size, shuffle._seed, shuffle._seed2, count
        )
        return _result(fused, dataset)


@replaces(_Dataset, "shuffle", before="1.6")
def _early_shuffle(
    stock: Any, source: Any, buffer_size: Any, seed: Any = None, reshuffle_each_iteration: Any = None, **more: Any
) -> Any:
    reshuffles = reshuffle_each_iteration in (None, True)
    dataset = stock(source, buffer_size, seed, reshuffles, **more)
    if not _is_seeded(seed):
        return dataset
    shuffle = dataset._dataset
    return _result(
        old_shuffles.swapping_with_last(source, shuffle._buffer_size, shuffle._seed, shuffle._seed2, reshuffles),
        dataset,
    )


@replaces(_Dataset, "map", before="1.14")
def _unseeded_map(stock: Any, source: Any, map_func: Any, *arguments: Any, **keywords: Any) -> Any:
    """A dataset's function did not inherit the graph's seed."""

    def function(*element: Any) -> Any:
        tf.get_default_graph().seed = None
        return map_func(*element)

    return stock(source, function, *arguments, **keywords)


@replaces(_Dataset, "map")
def _map(stock: Any, source: Any, map_func: Any, num_parallel_calls: Any = None, *more: Any, **keywords: Any) -> Any:
    """The number of calls was an int32."""
    if tf.is_tensor(num_parallel_calls):
        with counted_as(0):
            num_parallel_calls = tf.cast(num_parallel_calls, tf.int64)
    return stock(source, map_func, num_parallel_calls, *more, **keywords)


@replaces(_Dataset, "filter_with_legacy_function")
def _filtered(stock: Any, source: Any, predicate: Any) -> Any:
    """Only the first version of the class shuffles in the old order."""
    return dataset_ops.DatasetV1Adapter(stock(source, predicate))


@replaces(_Dataset, "list_files", before="1.7")
def _unshuffled_files(stock: Any, file_pattern: Any, shuffle: Any = False, *arguments: Any, **keywords: Any) -> Any:
    doubt("Dataset.list_files")
    return stock(file_pattern, shuffle, *arguments, **keywords)


def _has_effects(dataset: Any) -> bool:
    """Whether making an element runs Python or changes a variable."""
    return any("PyFunc" in kind or kind.startswith("Assign") for kind in op_types(dataset))


def _in_step_with_the_program(dataset: Any) -> Any:
    """Today's reads ahead unasked, so its Python would race with the program's, such as for NumPy's random numbers."""
    if not _has_effects(dataset):
        return dataset
    options = tf.data.Options()
    options.experimental_optimization.inject_prefetch = False
    with counted_as(0):
        return dataset.with_options(options)


@replaces(iterator_ops.OwnedIterator, "_create_iterator", eager=True)
def _from_the_start(stock: Any, iterator: Any, dataset: Any) -> None:
    """Each eager iterator began its shuffles anew. Today's go on from the last one, unless their dataset is rebuilt."""
    stock(iterator, dataset.with_options(tf.data.Options()))


@replaces(_Dataset, "_make_one_shot_iterator")
def _lazy_one_shot(stock: Any, dataset: Any) -> Any:
    return stock(_in_step_with_the_program(dataset))


@replaces(_Dataset, "_make_initializable_iterator")
def _lazy_initializable(stock: Any, dataset: Any, shared_name: Any = None) -> Any:
    return stock(_in_step_with_the_program(dataset), shared_name)


@replaces(iterator_ops.Iterator, "make_initializer")
def _lazy_initializer(stock: Any, iterator: Any, dataset: Any, name: Any = None) -> Any:
    return stock(iterator, _in_step_with_the_program(dataset), name)
