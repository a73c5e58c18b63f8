"""The functions of tf.contrib.data."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.backend.active import since
from tf1compat.backend.estimator_inputs import dataset_nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

Transformation = Callable[[Any], Any]

NOW_EXPERIMENTAL = (
    "AUTOTUNE Counter CsvDataset RandomDataset Reducer SqlDataset TFRecordWriter bucket_by_sequence_length "
    "choose_from_datasets copy_to_device dense_to_sparse_batch enumerate_dataset get_single_element group_by_reducer "
    "group_by_window ignore_errors make_batched_features_dataset make_csv_dataset make_saveable_from_iterator "
    "map_and_batch parallel_interleave parse_example_dataset prefetch_to_device rejection_resample "
    "sample_from_datasets scan shuffle_and_repeat unbatch unique"
)
for _name in NOW_EXPERIMENTAL.split():
    provides(f"contrib.data.{_name}")(getattr(tf.data.experimental, _name))
provides("contrib.data.python.ops.readers.SqlDataset")(tf.data.experimental.SqlDataset)


def _on_whole_element(dataset: Any, function: Callable[[Any], Any]) -> Callable[..., Any]:
    """Undoes the spreading of a tuple element over a mapped function's parameters."""
    return (lambda *parts: function(parts)) if type(dataset.element_spec) is tuple else function


@provides("contrib.data.batch_and_drop_remainder")
def batch_and_drop_remainder(batch_size: Any) -> Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


@provides("contrib.data.padded_batch_and_drop_remainder")
def padded_batch_and_drop_remainder(batch_size: Any, padded_shapes: Any, padding_values: Any = None) -> Transformation:
    return lambda dataset: dataset.padded_batch(batch_size, padded_shapes, padding_values, drop_remainder=True)


@provides("contrib.data.sloppy_interleave")
def sloppy_interleave(map_func: Callable[..., Any], cycle_length: Any, block_length: Any = 1) -> Transformation:
    return tf.data.experimental.parallel_interleave(map_func, cycle_length, block_length, sloppy=True)


@provides("contrib.data.reduce_dataset")
def reduce_dataset(dataset: Any, reducer: Any) -> Any:
    """It never called the reducer's `finalize_func`."""
    return dataset.reduce(reducer.init_func(np.int64(0)), reducer.reduce_func)


@provides("contrib.data.assert_element_shape")
def assert_element_shape(expected_shapes: Any) -> Transformation:
    def check(element: Any) -> Any:
        shapes = dataset_nest.flatten_up_to(element, expected_shapes)
        parts = map(tf.ensure_shape, dataset_nest.flatten(element), shapes)
        return dataset_nest.pack_sequence_as(element, list(parts))

    return lambda dataset: dataset.map(_on_whole_element(dataset, check))


@provides("contrib.data.sliding_window_batch")
def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> Transformation:
    """`stride` is the earlier name of `window_shift`."""
    if stride is not None and window_shift is not None:
        raise ValueError("Cannot specify both `stride` and `window_shift`")
    shift = next(value for value in (stride, window_shift, 1) if value is not None)

    def stack(window: Any) -> Any:
        return tf.data.Dataset.zip(window).batch(window_size)

    def slide(dataset: Any) -> Any:
        windows = dataset.window(window_size, shift, window_stride, drop_remainder=True)
        return windows.flat_map(_on_whole_element(windows, stack))

    return slide


@provides("contrib.data.read_batch_features")
def read_batch_features(
    file_pattern: Any,
    batch_size: Any,
    features: dict[str, Any],
    reader: Callable[..., Any] = tf.data.TFRecordDataset,
    reader_args: Any = None,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    capacity: int = 10000,
) -> dict[str, Any]:
    if since("1.5"):
        batches = tf.data.experimental.make_batched_features_dataset(
            file_pattern,
            batch_size,
            features,
            reader=reader,
            reader_args=reader_args,
            num_epochs=num_epochs,
            shuffle=randomize_input,
            shuffle_buffer_size=capacity,
        )
        return batches.make_one_shot_iterator().get_next()
    patterns = file_pattern if isinstance(file_pattern, list) else [file_pattern]
    files = [file for pattern in patterns for file in tf.gfile.Glob(pattern)]
    if not files:
        raise ValueError(f"No files match {file_pattern}.")
    records = reader(files if randomize_input else sorted(files), *(reader_args or ()))
    if isinstance(records.element_spec, tuple):
        records = records.map(lambda key, record: record)
    records = records.repeat(num_epochs)
    if randomize_input:
        records = records.shuffle(capacity)
    return tf.parse_example(records.batch(batch_size).make_one_shot_iterator().get_next(), features)


@provides("contrib.data.shuffle_and_repeat", "data.experimental.shuffle_and_repeat")
def shuffle_and_repeat(buffer_size: Any, count: Any = None, seed: Any = None) -> Transformation:
    def apply(dataset: Any) -> Any:
        shuffled = dataset.shuffle(buffer_size, seed)
        shuffled._tf1compat_fuses = True
        return shuffled.repeat(count)

    return apply
