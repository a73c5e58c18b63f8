"""Reads the files that hold one set of arrays: checkpoints, .npz and plain HDF5."""

import contextlib
import functools
import glob
import math
import os
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import h5py
import numpy as np

from tf1compat.errors import Error
from tf1compat.regression.store.hdf5 import open_hdf5, reading
from tf1compat.regression.store.recording import Recording, is_recording
from tf1compat.regression.values import Run, Step, Value

_BLOCK_ELEMENTS = 1 << 19
_TABLE_MAGIC = bytes.fromhex("57fb808b247547db")  # Ends a V1 checkpoint and the index of a V2.
_CHECKPOINT_PART = re.compile(r"\.(index|meta|data-\d+-of-\d+)$")


class Snapshot:
    """A run of one step, whose values all have the role `final`."""

    def __init__(self, path: str, about: dict[str, Any], values: list[Value]) -> None:
        self.path, self.about, self._values = path, about, values

    def __len__(self) -> int:
        return 1

    def _step(self, number: int) -> Step:
        return Step(self._values)


def open_run(path: str, resources: contextlib.ExitStack) -> Run:
    """Goes by what the file holds, not by its name."""
    if os.path.isfile(path):
        if not os.access(path, os.R_OK):
            raise Error(f"cannot read {path}: Permission denied")
        if h5py.is_hdf5(path):
            file = open_hdf5(path, resources)
            with reading(path):
                if not is_recording(file):
                    return Snapshot(path, {"kind": "HDF5 file"}, _hdf5_values(path, file))
            return resources.enter_context(Recording(path))
        if _read_at(path, 0, 2) == b"PK":
            with reading(path, zipfile.BadZipFile):
                archive = resources.enter_context(zipfile.ZipFile(path))
                return Snapshot(path, {"kind": ".npz file"}, _npz_values(path, archive))
    prefix = _checkpoint_prefix(path)
    if prefix is not None:
        return Snapshot(path, {"kind": "checkpoint"}, _checkpoint_values(prefix))
    if not os.path.exists(path):
        raise Error(f"cannot read {path}: there is no such file or checkpoint")
    if os.path.isdir(path):
        raise Error(f"{path} is a folder with no checkpoint in it")
    if os.path.isfile(path) and not os.path.getsize(path):
        raise Error(f"{path} is empty")
    raise Error(f"{path} is damaged, or is not a recording, a checkpoint, an .npz or an HDF5 file")


def _read_at(path: str, position: int, size: int) -> bytes:
    with reading(path), open(path, "rb") as file:
        file.seek(max(position, 0))
        return file.read(size)


def _dtype_name(dtype: np.dtype) -> str:
    """Whatever is not a number is compared byte for byte."""
    return dtype.name if dtype.kind in "biufc" else "string"


def _flat(array: Any) -> np.ndarray:
    array = np.asarray(array, object if isinstance(array, bytes) else None).reshape(-1)
    if array.dtype.kind in "biufc":
        return array
    strings = np.empty(len(array), object)
    strings[:] = [_as_bytes(item) for item in array]
    return strings


def _as_bytes(item: Any) -> bytes:
    if isinstance(item, (bytes, str)):
        return bytes(item) if isinstance(item, bytes) else item.encode("utf-8", "surrogateescape")
    if isinstance(item, (np.ndarray, np.generic)) and not item.dtype.hasobject:
        return item.tobytes()
    if isinstance(item, np.void):
        return repr([_as_bytes(part) for part in item.item()]).encode()
    raise Error(f"values of type {type(item).__name__} cannot be compared; leave them out with --ignore")


def _hdf5_values(path: str, file: h5py.File) -> list[Value]:
    def blocks(dataset: h5py.Dataset, outer: tuple[int, ...] = ()) -> Iterator[np.ndarray]:
        with reading(path):
            shape = dataset.shape[len(outer) :]
            if not shape:
                yield _flat(dataset[outer])
            elif rows := _BLOCK_ELEMENTS // max(math.prod(shape[1:]), 1):
                for start in range(0, shape[0], rows):
                    yield _flat(dataset[(*outer, slice(start, start + rows))])
            else:
                for row in range(shape[0]):
                    yield from blocks(dataset, (*outer, row))

    values = []

    def visit(name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset) and item.shape is not None:
            shape = item.shape + item.dtype.shape
            values.append(Value(name, "final", _dtype_name(item.dtype.base), shape, functools.partial(blocks, item)))

    file.visititems(visit)
    return values


def _npz_values(path: str, archive: zipfile.ZipFile) -> list[Value]:
    def header(stream: IO[bytes]) -> tuple[tuple[int, ...], bool, np.dtype]:
        if np.lib.format.read_magic(stream) == (1, 0):
            return np.lib.format.read_array_header_1_0(stream)
        return np.lib.format.read_array_header_2_0(stream)

    def blocks(member: str) -> Iterator[np.ndarray]:
        with reading(path, zipfile.BadZipFile), archive.open(member) as stream:
            shape, is_fortran, dtype = header(stream)
            if dtype.hasobject:
                raise Error(f"{member} in {path} is a pickle, which is never loaded; leave it out with --ignore")
            size = math.prod(shape)
            at_once = max(size, 1) if is_fortran else _BLOCK_ELEMENTS
            for start in range(0, size, at_once):
                count = min(at_once, size - start)
                block = np.frombuffer(stream.read(count * dtype.itemsize), dtype, count)
                yield _flat(block.reshape(shape, order="F") if is_fortran else block)

    values = []
    for member in archive.namelist():
        if not member.endswith(".npy"):
            raise Error(f"{path} is a zip file but not an .npz: it holds {member}")
        with archive.open(member) as stream:
            shape, _, dtype = header(stream)
        values.append(Value(member[:-4], "final", _dtype_name(dtype), shape, functools.partial(blocks, member)))
    return values


def _checkpoint_prefix(path: str) -> str | None:
    """What TensorFlow's reader takes, given a prefix, one of a checkpoint's files, or its folder."""
    if os.path.isfile(path + ".index"):  # Even a prefix that ends with a slash.
        return path
    if os.path.isdir(path):
        state = os.path.join(path, "checkpoint")
        if os.path.isfile(os.path.join(path, ".index")):
            return os.path.join(path, "")
        if not os.path.isfile(state):
            return _checkpoint_prefix(os.path.join(path, "variables", "variables"))  # A SavedModel.
        latest = re.search(rb'^model_checkpoint_path: *"(.*)"', _read_at(state, 0, 1 << 16), re.MULTILINE)
        if latest is None:
            return None
        # A folder that was copied still names the original's files, so its own come first.
        name = os.fsdecode(latest[1].decode("unicode_escape").encode("latin-1"))
        options = [os.path.join(path, os.path.basename(name)), os.path.join(path, name)]
        options = [each for each in options if not os.path.isdir(each) or os.path.isfile(each + ".index")]
        return next(filter(None, map(_checkpoint_prefix, options)), None)
    for prefix in path, _CHECKPOINT_PART.sub("", path):
        if os.path.isfile(prefix + ".index"):
            return prefix
    for prefix in path, path.removesuffix(".meta"):
        if os.path.isfile(prefix) and _read_at(prefix, os.path.getsize(prefix) - 8, 8) == _TABLE_MAGIC:
            return prefix
        for pattern in "-?????-of-?????", "":
            if "?" in prefix + pattern and glob.glob(glob.escape(prefix).replace("[?]", "?") + pattern):
                return prefix + pattern
    return None


def _checkpoint_values(prefix: str) -> list[Value]:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    import tensorflow as tf

    def blocks(name: str) -> Iterator[np.ndarray]:
        with reading(prefix, tf.errors.OpError):
            try:
                tensor = reader.get_tensor(name)
            except tf.errors.UnimplementedError:  # The reader of the V1 format knows fewer types than its op.
                with tf.Graph().as_default(), tf.compat.v1.Session() as session:
                    slices = {"tensor_names": [name], "shape_and_slices": [""], "dtypes": [dtypes[name]]}
                    tensor = np.asarray(session.run(tf.raw_ops.RestoreV2(prefix=prefix, **slices)[0]))
        yield _flat(tensor.astype(np.float32) if dtypes[name] == tf.bfloat16 else tensor)

    with reading(prefix, tf.errors.OpError):
        reader = tf.compat.v1.train.NewCheckpointReader(prefix)
        shapes, dtypes = reader.get_variable_to_shape_map(), reader.get_variable_to_dtype_map()
    return [
        Value(name, "final", dtypes[name].name, tuple(shapes[name]), functools.partial(blocks, name))
        for name in sorted(shapes)
        if name != "_CHECKPOINTABLE_OBJECT_GRAPH"
    ]
