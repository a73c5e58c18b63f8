"""h5py 2: a default mode that can write, `.value`, and strings that come back as the type that was stored."""

import os
from collections.abc import Callable
from typing import Any

import h5py
import numpy as np

from tf1compat.period.libraries.members import stock


class File(h5py.File):
    def __init__(self, name: Any, mode: str | None = None, *arguments: Any, **keywords: Any) -> None:
        if mode is not None or isinstance(name, h5py.h5f.FileID):
            super().__init__(name, mode or "r", *arguments, **keywords)
            return
        try:
            super().__init__(name, "a", *arguments, **keywords)
        except OSError:
            if not os.path.exists(name):
                raise
            super().__init__(name, "r", *arguments, **keywords)


def _each_string(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, np.ndarray):
        value.flat[:] = [convert(item) for item in value.flat]
        return value
    return convert(value) if isinstance(value, (str, bytes)) else value


def _holds_strings(dtype: Any, encoding: str) -> bool:
    return dtype.kind == "O" and h5py.check_string_dtype(dtype) == (encoding, None)


def read_dataset(self: Any, *arguments: Any, **keywords: Any) -> Any:
    value = stock(h5py.Dataset, "__getitem__")(self, *arguments, **keywords)
    return _each_string(value, bytes.decode) if _holds_strings(self.dtype, "utf-8") else value


def read_attribute(self: Any, name: Any) -> Any:
    value = stock(h5py.AttributeManager, "__getitem__")(self, name)
    if _holds_strings(self.get_id(name).dtype, "ascii"):
        return _each_string(
            value, lambda text: text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
        )
    return value


value = property(lambda dataset: read_dataset(dataset, ()))
