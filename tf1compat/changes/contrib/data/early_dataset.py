"""tf.contrib.data.Dataset, which came before tf.data.Dataset and had a few more methods."""

import functools
from collections.abc import Callable
from typing import Any

from tf1compat.backend.estimator_inputs import DatasetV1Adapter
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_SOURCES = "from_tensors from_tensor_slices from_sparse_tensor_slices from_generator range zip"
_METHODS = (
    "apply batch cache concatenate filter flat_map interleave padded_batch prefetch repeat shard shuffle skip take"
)


@provides("contrib.data.Dataset")
class Dataset(DatasetV1Adapter):
    def __init__(self, dataset: Any) -> None:
        super().__init__(dataset)

    @staticmethod
    def list_files(file_pattern: Any) -> "Dataset":
        return Dataset(tf.data.Dataset.from_tensor_slices(tf.matching_files(file_pattern)))

    def map(
        self,
        map_func: Callable[..., Any],
        num_threads: Any = None,
        output_buffer_size: Any = None,
        num_parallel_calls: Any = None,
    ) -> "Dataset":
        mapped = self._dataset.map(map_func, num_parallel_calls if num_threads is None else num_threads)
        return Dataset(mapped if output_buffer_size is None else mapped.prefetch(output_buffer_size))

    def enumerate(self, start: Any = 0) -> "Dataset":
        return Dataset(self._dataset.enumerate(start))

    def unbatch(self) -> "Dataset":
        return Dataset(self._dataset.unbatch())

    def ignore_errors(self) -> "Dataset":
        return self.apply(tf.data.experimental.ignore_errors())

    def dense_to_sparse_batch(self, batch_size: Any, row_shape: Any) -> "Dataset":
        return self.apply(tf.contrib.data.dense_to_sparse_batch(batch_size, row_shape))

    def group_by_window(self, key_func: Any, reduce_func: Any, window_size: Any) -> "Dataset":
        return self.apply(tf.contrib.data.group_by_window(key_func, reduce_func, window_size))


def _source(name: str) -> Any:
    original = getattr(tf.data.Dataset, name)
    return staticmethod(functools.wraps(original)(lambda *args, **kwargs: Dataset(original(*args, **kwargs))))


def _method(name: str) -> Any:
    @functools.wraps(getattr(tf.data.Dataset, name))
    def method(self: Dataset, *args: Any, **kwargs: Any) -> Dataset:
        return Dataset(getattr(self._dataset, name)(*args, **kwargs))

    return method


for _names, _adapt in (_SOURCES, _source), (_METHODS, _method):
    for _name in _names.split():
        setattr(Dataset, _name, _adapt(_name))


@provides("contrib.data.TextLineDataset")
class TextLineDataset(Dataset):
    def __init__(self, filenames: Any, compression_type: Any = None, buffer_size: Any = None) -> None:
        super().__init__(tf.data.TextLineDataset(filenames, compression_type, buffer_size))


@provides("contrib.data.TFRecordDataset")
class TFRecordDataset(Dataset):
    def __init__(self, filenames: Any, compression_type: Any = None, buffer_size: Any = None) -> None:
        super().__init__(tf.data.TFRecordDataset(filenames, compression_type, buffer_size))


@provides("contrib.data.FixedLengthRecordDataset")
class FixedLengthRecordDataset(Dataset):
    def __init__(
        self,
        filenames: Any,
        record_bytes: Any,
        header_bytes: Any = None,
        footer_bytes: Any = None,
        buffer_size: Any = None,
    ) -> None:
        super().__init__(
            tf.data.FixedLengthRecordDataset(filenames, record_bytes, header_bytes, footer_bytes, buffer_size)
        )
