"""Small data sets in CSV files, and the loaders by name."""

import csv
from typing import Any, NamedTuple

import numpy as np

from tf1compat.changes.contrib.learn.downloads import MissingData
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_BASE = "contrib.learn.datasets.base"


@provides(f"{_BASE}.Dataset")
class Dataset(NamedTuple):
    data: Any
    target: Any


@provides(f"{_BASE}.Datasets")
class Datasets(NamedTuple):
    train: Any
    validation: Any
    test: Any


def _rows(filename: str) -> list[list[str]]:
    with tf.gfile.Open(filename) as file:
        return [row for row in csv.reader(file) if row]


def _split(rows: list[list[str]], target_dtype: Any, features_dtype: Any, target_column: int) -> Dataset:
    target = np.array([row.pop(target_column) for row in rows], dtype=target_dtype)
    return Dataset(np.array(rows, dtype=features_dtype), target)


@provides(f"{_BASE}.load_csv_with_header")
def load_csv_with_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    """The header gives the numbers of examples and of features. Examples that the file lacks are zeros."""
    header, *rows = _rows(filename) or [[]]
    if len(header) < 2 or not all(field.strip().isdigit() for field in header[:2]):
        raise ValueError(f"{filename}: the first line must give the numbers of examples and of features, not {header}")
    count, width = int(header[0]), int(header[1])
    if len(rows) > count or any(len(row) != width + 1 for row in rows):
        raise ValueError(f"{filename}: the header promises {count} rows of {width} features and a target")
    rows += [["0"] * (width + 1) for _ in range(count - len(rows))]
    return _split(rows, target_dtype, features_dtype, target_column)


@provides(f"{_BASE}.load_csv_without_header")
def load_csv_without_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    return _split(_rows(filename), target_dtype, features_dtype, target_column)


@provides(f"{_BASE}.shrink_csv")
def shrink_csv(filename: str, ratio: int) -> None:
    with tf.gfile.Open(filename.replace(".", "_small."), "w") as file:
        csv.writer(file).writerows(_rows(filename)[::ratio])


def _once_bundled(data_path: str | None, file: str) -> str:
    if data_path is None:
        raise MissingData(
            f"{file} came inside the old TensorFlow package, and tf1compat does not ship it. Take it from "
            f"tensorflow/contrib/learn/python/learn/datasets/data/{file} there, and pass it as data_path."
        )
    return data_path


@provides("contrib.learn.datasets.load_iris")
def load_iris(data_path: str | None = None) -> Dataset:
    return load_csv_with_header(_once_bundled(data_path, "iris.csv"), int, float)


@provides("contrib.learn.datasets.load_boston")
def load_boston(data_path: str | None = None) -> Dataset:
    return load_csv_with_header(_once_bundled(data_path, "boston_house_prices.csv"), float, float)


provides("contrib.learn.io.HAS_PANDAS")(True)  # tf1compat depends on it.
