"""How many ops tf.data built. Up to 1.13 a call made only its constants, and left the rest to each iterator."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before, since
from tf1compat.backend.internals import dataset_ops, iterator_ops
from tf1compat.changes.registry import replaces
from tf1compat.seeds.counter import count_ops, counted_as, doubt, op_count

_Dataset = dataset_ops.DatasetV1
_Counts = tuple[int, int]  # At once, with no tensor among the arguments, and for each iterator.
_BATCH = since("1.5") + since("1.10"), 1 + before("1.5")
_SHUFFLE = 3 + 7 * since("1.7"), 1


def _of_padded_batch(source: Any, *_: Any, **__: Any) -> _Counts:
    return _BATCH[0] + 2 * len(tf.nest.flatten(source.element_spec)), _BATCH[1]


def _of_map(source: Any, map_func: Any, num_parallel_calls: Any = None, *_: Any, **__: Any) -> _Counts:
    return num_parallel_calls is not None, 1


def _of_interleave(
    source: Any, map_func: Any, cycle_length: Any = 1, block_length: Any = 1, num_parallel_calls: Any = None, **_: Any
) -> _Counts:
    return 2 + (num_parallel_calls is not None), 1


def _of_range(*bounds: Any, **_: Any) -> _Counts:
    return (3, 1) if since("1.5") else (3 - len(bounds), 1 + len(bounds))


def _of_list_files(file_pattern: Any, shuffle: Any = None, seed: Any = None, **_: Any) -> _Counts:
    is_shuffled = since("1.7") and shuffle in (None, True)
    return 2 + 13 * since("1.11") + 16 * is_shuffled, 1 + is_shuffled


def _of_record_files(
    reader: Any, filenames: Any, compression: Any = None, size: Any = None, num_parallel_reads: Any = None, **_: Any
) -> _Counts:
    is_listed = isinstance(filenames, dataset_ops.DatasetV2)
    return 3 * (not is_listed) + 5 * (num_parallel_reads is not None), 1 + (since("1.7") and not is_listed)


_METHODS: dict[str, _Counts | Callable[..., _Counts]] = {
    **dict.fromkeys(["concatenate", "filter", "flat_map", "zip"], (0, 1)),
    **dict.fromkeys(["cache", "prefetch", "repeat", "skip", "take"], (1, 1)),
    "batch": _BATCH,
    "from_generator": (1, 2 + before("1.7")),
    "interleave": _of_interleave,
    "list_files": _of_list_files,
    "map": _of_map,
    "padded_batch": _of_padded_batch,
    "range": _of_range,
    "shard": (5, 4) if since("1.5") else (3, 6),
    "shuffle": _SHUFFLE,
}
_READERS: dict[type, _Counts | Callable[..., _Counts]] = {
    tf.data.FixedLengthRecordDataset: (5 + since("1.13"), 1),
    tf.data.TextLineDataset: (3, 1),
    tf.data.TFRecordDataset: _of_record_files,
}
_TRANSFORMATIONS = {
    **dict.fromkeys(["group_by_window", "ignore_errors"], (0, 1)),
    "batch_and_drop_remainder": _BATCH if since("1.11") else (_BATCH[0] + 1, 2),
    "map_and_batch": (2 + since("1.8"), 1),
    "parallel_interleave": (5, 1),
    "shuffle_and_repeat": (_SHUFFLE[0] + 1, 1),
    "unbatch": (0, 1 + since("1.13")),
}


def _deferred(value: Any) -> int:
    return sum(getattr(item, "_tf1compat_deferred", 1) for item in tf.nest.flatten(value) if isinstance(item, _Dataset))


def _maker_of(transformation: Any) -> str:
    return getattr(transformation, "__qualname__", "").partition(".")[0]


def _building_later(owner: Any, method: str, counts: _Counts | Callable[..., _Counts]) -> None:
    def build(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        now, later = counts(*arguments, **keywords) if callable(counts) else counts
        given = [*arguments[method == "__init__" :], *keywords.values()]
        tensors = sum(map(tf.is_tensor, given))
        with counted_as(max(now - tensors, 0)):
            result = stock(*arguments, **keywords)
        dataset = arguments[0] if method == "__init__" else result
        dataset._tf1compat_deferred = later + _deferred(given) - (before("1.5") and tensors > now)
        return result

    replaces(owner, method)(build)


if since("1.14"):

    @replaces(_Dataset, "_make_initializable_iterator")
    def _with_default_options(stock: Any, dataset: Any, shared_name: Any = None) -> Any:
        count_ops(3)
        return stock(dataset, shared_name)

    @replaces(_Dataset, "apply")
    def _transformed(stock: Any, source: Any, transformation_func: Any) -> Any:
        dataset = stock(source, transformation_func)
        count_ops({"parallel_interleave": 1, "shuffle_and_repeat": -1}.get(_maker_of(transformation_func), 0))
        return dataset

else:

    def _source(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        """All its ops but the last are constants."""
        start = op_count()
        dataset = stock(*arguments, **keywords)
        count_ops(-(op_count() > start))
        return dataset

    for _method in "from_tensors", "from_tensor_slices":
        replaces(_Dataset, _method)(_source)
    for _method, _counts in _METHODS.items():
        _building_later(_Dataset, _method, _counts)
    for _reader, _counts in _READERS.items():
        _building_later(_reader, "__init__", _counts)

    @replaces(_Dataset, "apply")
    def _transformed_later(stock: Any, source: Any, transformation_func: Any) -> Any:
        if _maker_of(transformation_func) not in _TRANSFORMATIONS:
            doubt("Dataset.apply")
            return stock(source, transformation_func)
        now, later = _TRANSFORMATIONS[_maker_of(transformation_func)]
        with counted_as(now):
            dataset = stock(source, transformation_func)
        dataset._tf1compat_deferred = later + _deferred(source)
        return dataset

    @replaces(_Dataset, "_make_one_shot_iterator")
    def _one_shot(stock: Any, dataset: Any) -> Any:
        with counted_as(1 + since("1.5")):
            return stock(dataset)

    @replaces(_Dataset, "_make_initializable_iterator")
    def _initializable(stock: Any, dataset: Any, shared_name: Any = None) -> Any:
        with counted_as(2 + since("1.5") + 3 * since("1.13") + _deferred(dataset)):
            return stock(dataset, shared_name)

    @replaces(iterator_ops.Iterator, "make_initializer")
    def _initializer(stock: Any, iterator: Any, dataset: Any, name: Any = None) -> Any:
        with counted_as(1 + _deferred(dataset)):
            return stock(iterator, dataset, name)

    def _without_string_handle(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        count_ops(-1)
        return stock(*arguments, **keywords)

    for _method in "from_structure", "from_string_handle":
        replaces(iterator_ops.Iterator, _method, before="1.5")(_without_string_handle)


@replaces(iterator_ops.Iterator, "get_next", since="1.5", before="1.15")
def _next_with_doubt(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    """The counts above are confirmed as far as a dataset's own seeds, but not for every kind of iterator."""
    doubt("tf.data")
    return stock(*arguments, **keywords)
