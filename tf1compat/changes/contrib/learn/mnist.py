"""The MNIST loader of the tutorials."""

import gzip
import importlib
import os
import zlib
from typing import Any

import numpy as np

from tf1compat.backend.active import before, since
from tf1compat.changes.contrib.learn.downloads import fetch_missing
from tf1compat.changes.contrib.learn.tables import Datasets, load_boston, load_iris
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_MNIST = "contrib.learn.datasets.mnist"
MIRROR = provides(f"{_MNIST}.DEFAULT_SOURCE_URL")("https://storage.googleapis.com/cvdf-datasets/mnist/")
FIRST_HOME = provides(f"{_MNIST}.SOURCE_URL")("http://yann.lecun.com/exdb/mnist/")
FILES = [f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k") for kind in ("images-idx3", "labels-idx1")]


def _read_idx(file: Any, rank: int, what: str) -> np.ndarray:
    print("Extracting", file.name)
    try:
        content = gzip.decompress(file.read())
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{file.name} is not a whole gzip file ({error}); delete it and get it again") from None
    magic, *shape = (int.from_bytes(content[start : start + 4]) for start in range(0, 4 * rank + 4, 4))
    if magic != 2048 + rank:
        raise ValueError(f"Invalid magic number {magic} in MNIST {what} file: {file.name}")
    values, promised = np.frombuffer(content[4 * rank + 4 :], np.uint8), int(np.prod(shape))
    if len(values) < promised:
        raise ValueError(f"{file.name} holds {len(values)} values, but its header promises {promised}")
    return values[:promised].reshape(shape)


@provides(f"{_MNIST}.extract_images")
def extract_images(f: Any) -> np.ndarray:
    return _read_idx(f, 3, "image")[..., np.newaxis]


@provides(f"{_MNIST}.extract_labels")
def extract_labels(f: Any, one_hot: bool = False, num_classes: int = 10) -> np.ndarray:
    labels = _read_idx(f, 1, "label")
    return dense_to_one_hot(labels, num_classes) if one_hot else labels


@provides(f"{_MNIST}.dense_to_one_hot")
def dense_to_one_hot(labels_dense: np.ndarray, num_classes: int) -> np.ndarray:
    return np.eye(num_classes)[labels_dense.ravel()]


@provides(f"{_MNIST}.DataSet")
class DataSet:
    """Programs reach for `_images`, `_labels`, `_num_examples` and `_index_in_epoch`, so those keep their names."""

    __module__ = "tensorflow.contrib.learn.python.learn.datasets.mnist"

    def __init__(
        self,
        images: Any,
        labels: Any,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: Any = tf.float32,
        reshape: bool = True,
        seed: int | None = None,
    ) -> None:
        if since("1.2"):
            # Even with no seed at all this reseeds NumPy, which undoes an earlier np.random.seed().
            graph_seed, own_seed = tf.get_seed(seed)
            np.random.seed(graph_seed if seed is None else own_seed)
        dtype = tf.as_dtype(dtype).base_dtype
        if dtype not in (tf.uint8, tf.float32):
            raise TypeError(f"Invalid image dtype {dtype!r}, expected uint8 or float32")
        if fake_data:
            self.one_hot = one_hot
        else:
            if len(images) != len(labels):
                raise AssertionError(f"images.shape: {images.shape} labels.shape: {labels.shape}")
            if reshape:
                if images.shape[3] != 1:
                    raise AssertionError(f"only images of one channel can be flattened, not {images.shape}")
                images = images.reshape(len(images), images.shape[1] * images.shape[2])
            if dtype == tf.float32:
                images = images.astype(np.float32) * np.float32(1 / 255)
        self._images, self._labels, self._num_examples = images, labels, 10000 if fake_data else len(images)
        self._epochs_completed = self._index_in_epoch = 0

    images = property(lambda self: self._images)
    labels = property(lambda self: self._labels)
    num_examples = property(lambda self: self._num_examples)
    epochs_completed = property(lambda self: self._epochs_completed)

    def next_batch(self, batch_size: int, fake_data: bool = False, shuffle: bool = True) -> tuple[Any, Any]:
        if fake_data:
            return [[1] * 784] * batch_size, [[1] + [0] * 9 if self.one_hot else 0] * batch_size
        if shuffle and since("1.1") and self._epochs_completed == self._index_in_epoch == 0:
            self._shuffle()
        left = self._num_examples - self._index_in_epoch
        if batch_size <= left:
            return self._take(batch_size)
        leftovers = self._take(left)
        self._epochs_completed, self._index_in_epoch = self._epochs_completed + 1, 0
        if shuffle:
            self._shuffle()
        if before("1.1"):
            if batch_size > self._num_examples:
                raise AssertionError(f"a batch of {batch_size} exceeds the {self._num_examples} examples")
            return self._take(batch_size)
        images, labels = map(np.concatenate, zip(leftovers, self._take(batch_size - left)))
        return images, labels

    def _take(self, count: int) -> tuple[Any, Any]:
        rows = slice(self._index_in_epoch, self._index_in_epoch + count)
        self._index_in_epoch += count
        return self._images[rows], self._labels[rows]

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._images, self._labels = self._images[order], self._labels[order]


@provides(f"{_MNIST}.read_data_sets")
def read_data_sets(
    train_dir: str,
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: Any = tf.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: int | None = None,
    source_url: str | None = MIRROR,
) -> Datasets:
    # The class as old code sees it, which is the one that pickle must find.
    module = importlib.import_module("tensorflow.contrib.learn.python.learn.datasets.mnist")
    options = {"dtype": dtype, **({"seed": seed} if since("1.0") else {})}
    if fake_data:
        return Datasets(*(module.DataSet([], [], fake_data=True, one_hot=one_hot, **options) for _ in range(3)))
    # 0.12 programs chose another source by assigning to SOURCE_URL. The first home no longer serves the files.
    if before("1.0") and module.SOURCE_URL != FIRST_HOME:
        source_url = module.SOURCE_URL
    fetch_missing(train_dir, {name: (source_url or MIRROR) + name for name in FILES})
    arrays = []
    for name in FILES:
        with tf.gfile.Open(os.path.join(train_dir, name), "rb") as file:
            arrays.append(extract_images(file) if "images" in name else extract_labels(file, one_hot))
    images, labels, *test = arrays
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"Validation size should be between 0 and {len(images)}. Received: {validation_size}.")
    train = images[validation_size:], labels[validation_size:]
    validation = images[:validation_size], labels[:validation_size]
    return Datasets(*(module.DataSet(*part, reshape=reshape, **options) for part in (train, validation, test)))


@provides(f"{_MNIST}.load_mnist")
def load_mnist(train_dir: str = "MNIST-data") -> Datasets:
    return read_data_sets(train_dir)


DATASETS: dict[str, Any] = {"iris": load_iris, "boston": load_boston, "mnist": load_mnist}
provides("contrib.learn.datasets.DATASETS")(DATASETS)


@provides("contrib.learn.datasets.load_dataset")
def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Any:
    """`size` and `test_with_fake_data` applied only to dbpedia."""
    if name == "dbpedia":
        raise NotImplementedError("tf1compat does not load dbpedia; read its CSV files with load_csv_without_header")
    if name not in DATASETS:
        raise ValueError(f"Name of dataset is not found: {name}")
    return DATASETS[name]()
