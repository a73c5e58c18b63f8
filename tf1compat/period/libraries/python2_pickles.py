"""Reads the pickles and .npy files of Python 2, whose strings may be text or bytes."""

import contextlib
import io
import os
import pickle
from typing import Any

from tf1compat.period.python2.runtime.files import binary
from tf1compat.period.python2.runtime.strings import Bytes, as_bytes, native

_LAST_PROTOCOL_OF_PYTHON_2 = 2


def _raw_strings(owner: Any, values: Any) -> Any:
    """NumPy and datetime kept their bytes in strings, some of which read as text by chance."""
    if type(values) is not tuple or not str(getattr(owner, "__module__", "")).startswith(("numpy", "datetime")):
        return values
    is_raw = [isinstance(value, Bytes) or (isinstance(value, str) and not value.isascii()) for value in values]
    return tuple(bytes(memoryview(as_bytes(value))) if raw else value for value, raw in zip(values, is_raw))


class _SlowUnpickler(pickle._Unpickler):
    stack: list[Any]

    def _decode_string(self, value: bytes) -> Any:
        return native(value)

    def load_build(self) -> None:
        self.stack[-1] = _raw_strings(type(self.stack[-2]), self.stack[-1])
        super().load_build()  # type: ignore[misc]

    def load_reduce(self) -> None:
        self.stack[-1] = _raw_strings(self.stack[-2], self.stack[-1])
        super().load_reduce()  # type: ignore[misc]

    dispatch = {**pickle._Unpickler.dispatch, pickle.BUILD[0]: load_build, pickle.REDUCE[0]: load_reduce}  # type: ignore[dict-item]


def load(file: Any, **options: Any) -> Any:
    """Code that names an encoding has its own way with strings."""
    file = binary(file)
    if options:
        return pickle.load(file, **options)
    if getattr(file, "seekable", bool)():
        start = file.tell()
        try:
            return pickle.load(file, encoding="ascii")
        except (UnicodeDecodeError, TypeError):
            file.seek(start)
    return _SlowUnpickler(file, encoding="latin-1").load()


def loads(data: Any, **options: Any) -> Any:
    return load(io.BytesIO(as_bytes(data)), **options)


def dump(obj: Any, file: Any, protocol: int | None = None) -> None:
    pickle.dump(obj, binary(file), protocol or _LAST_PROTOCOL_OF_PYTHON_2)


def dumps(obj: Any, protocol: int | None = None) -> Bytes:
    return Bytes(pickle.dumps(obj, protocol or _LAST_PROTOCOL_OF_PYTHON_2))


class Unpickler(_SlowUnpickler):
    def __init__(self, file: Any) -> None:
        super().__init__(binary(file), encoding="latin-1")


def load_array(
    file: Any, mmap_mode: Any = None, allow_pickle: bool = True, fix_imports: bool = True, encoding: Any = None
) -> Any:
    import numpy as np

    file = binary(file)
    if allow_pickle and not mmap_mode and encoding is None:
        with (
            open(file, "rb") if isinstance(file, (str, bytes, os.PathLike)) else contextlib.nullcontext(file) as stream
        ):
            start = stream.tell()
            if stream.read(8) == np.lib.format.magic(1, 0) and np.lib.format.read_array_header_1_0(stream)[2].hasobject:
                return load(stream)
            stream.seek(start)
    return np.load(file, mmap_mode, allow_pickle, fix_imports, encoding or "latin1")
