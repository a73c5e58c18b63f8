"""CIELAB's constants, the list of images, and counts.hdf5."""

import contextlib
import os
import re
from typing import Any, Iterator

import h5py
import numpy as np

from legacy.common import listing
from legacy.common.errors import BadInput
from legacy.common.files import replacing
from legacy.common.progress import Progress

_RGB_TO_XYZ = np.array([[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]])
# Row vectors of linear sRGB times this give XYZ as a share of white's.
RGB_TO_RELATIVE_XYZ = (_RGB_TO_XYZ / _RGB_TO_XYZ.sum(axis=1, keepdims=True)).T
# Their cube roots times this give L + 16, A and B.
ROOTS_TO_LAB = np.array([[0, 500, 0], [116, -500, 200], [0, 0, -200]], np.float64)
KNEE = 6 / 29


class ImageList:
    def __init__(self, path: str) -> None:
        self._places, self.paths, self.labels = [], [], []
        for where, (name, label) in listing.read_list(path, ["IMAGE", "LABEL"]):
            if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.0*)?", label):
                raise BadInput(f"{where}: the label must be a whole number of up to nine digits, not {label!r}")
            self._places.append(where)
            self.paths.append(listing.locate(name, path, where))
            self.labels.append(int(float(label)))

    def check(self) -> None:
        listing.check_images(zip(self._places, self.paths), ["JPEG", "PNG"])


class CountsFile:
    def __init__(self, file: h5py.File, rows: int, flags: Any) -> None:
        self.rows, self._written = rows, 0
        self._progress = Progress(rows, flags.log_every)
        self._a = file.create_dataset("Acounts", (rows, flags.quantiles), "float32")
        self._b = file.create_dataset("Bcounts", (rows, flags.quantiles), "float32")
        self._labels = file.create_dataset("labels", (rows, 1), "int32")

    def append(self, a_counts: np.ndarray, b_counts: np.ndarray, label: np.ndarray) -> None:
        self._a[self._written], self._b[self._written], self._labels[self._written] = a_counts, b_counts, label
        self._written += 1
        self._progress.report(self._written)


@contextlib.contextmanager
def writing_counts(images: ImageList, flags: Any) -> Iterator[CountsFile]:
    """An earlier counts.hdf5 stays until the new one is whole."""
    path, rows = os.path.join(flags.out_dir, "counts.hdf5"), flags.num_examples or len(images.paths)
    if rows > len(images.paths):
        print(f"{rows} rows from {len(images.paths)} images: the list will repeat (--num_examples 0 for one pass)")
    with replacing(path) as partial, h5py.File(partial, "w") as file:
        yield CountsFile(file, rows, flags)
    print(f"wrote {path}")
