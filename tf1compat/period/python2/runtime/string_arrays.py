"""NumPy's arrays of bytes, whose items were a `str`.

An array that NumPy makes today from such strings is of kind U, and serves as it is. Only its dtype needs disguising.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tf1compat.period.python2.runtime.border import all_as_bytes, native
from tf1compat.period.python2.runtime.strings import as_bytes


def viewed(array: np.ndarray) -> np.ndarray:
    if array.dtype.kind == "O":
        return np.array([native(item) for item in array.flat], object).reshape(array.shape)
    fields = [array.dtype[name].base for name in array.dtype.names or ()]
    return array.view(StringArray) if any(dtype.kind == "S" for dtype in [array.dtype, *fields]) else array


def _holds_bytes(array: np.ndarray) -> bool:
    codes = np.ascontiguousarray(array).reshape(-1).view(np.uint32)
    return bool(np.all((codes < 0x80) | ((codes >= 0xDC80) & (codes <= 0xDCFF))))


def old_dtype(array: Any) -> Any:
    return np.dtype(f"S{array.dtype.itemsize // 4}") if _holds_bytes(array) else array.dtype


def as_stored(value: Any) -> Any:
    """Strings, alone or in a list or an array of kind U, as the bytes that old NumPy held."""
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "U" and _holds_bytes(value):
            codes = np.ascontiguousarray(value).reshape(-1).view(np.uint32).astype(np.uint8)
            return codes.view(old_dtype(value)).reshape(value.shape)
        return value.view(np.ndarray) if isinstance(value, StringArray) else value
    return type(value)(map(as_stored, value)) if type(value) in (list, tuple) else as_bytes(value)


def converted(array: np.ndarray, dtype: Any, *arguments: Any, **keywords: Any) -> Any:
    """`astype` of an array of kind U."""
    return (as_stored(array) if np.dtype(dtype).kind == "S" else array).astype(dtype, *arguments, **keywords)


def _as_text(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind == "S":
        codes = np.ascontiguousarray(value).reshape(-1).view(np.uint8).astype(np.uint32)
        codes[codes >= 0x80] += 0xDC00
        return codes.view(f"U{value.dtype.itemsize}").reshape(value.shape).view(np.ndarray)
    return type(value)(map(_as_text, value)) if type(value) in (list, tuple) else value


def _item(value: Any) -> Any:
    if isinstance(value, np.void):
        return _Record(value)
    if isinstance(value, StringArray):
        return viewed(value.view(np.ndarray))
    return native(value)


class _Record:
    """A row of a structured array."""

    def __init__(self, row: Any) -> None:
        self._row = row

    def __getitem__(self, key: Any) -> Any:
        return native(self._row[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._row[key] = as_bytes(value)

    def __len__(self) -> int:
        return len(self._row)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_row"), name)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.array(self._row, dtype)

    def __repr__(self) -> str:
        return repr(native(self._row.item()))


class StringArray(np.ndarray):
    """Its memory is as it was. Whatever computes with it sees an array of kind U."""

    def __getitem__(self, index: Any) -> Any:
        return _item(super().__getitem__(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, as_stored(value))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return _as_text(value) in _as_text(self) if self.dtype.kind == "S" else super().__contains__(value)

    def __eq__(self, other: Any) -> Any:
        return _as_text(self.view(np.ndarray)) == _as_text(other)

    def __ne__(self, other: Any) -> Any:
        return _as_text(self.view(np.ndarray)) != _as_text(other)

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **keywords: Any) -> Any:
        if "out" in keywords:
            keywords["out"] = as_stored(keywords["out"])
        plain = [one.view(np.ndarray) if isinstance(one, StringArray) else one for one in inputs]
        return getattr(ufunc, method)(*_as_text(plain), **keywords)

    def __array_function__(self, function: Any, types: Any, arguments: Any, keywords: Any) -> Any:
        if function in (np.isin, np.searchsorted, np.array_equal, np.setdiff1d, np.intersect1d, np.concatenate):
            if self.dtype.kind == "S":
                return function(*_as_text(arguments), **keywords)
        return super().__array_function__(function, types, arguments, keywords)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.view(np.ndarray).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray)).replace("[b'", "['").replace(" b'", " '")

    def __str__(self) -> str:
        return str(self.view(np.ndarray)).replace("[b'", "['").replace(" b'", " '")

    def astype(self, dtype: Any, *arguments: Any, **keywords: Any) -> Any:  # type: ignore[override]
        plain = self.view(np.ndarray)
        plain = _as_text(plain) if np.dtype(dtype).kind in "UO" else plain
        return viewed(plain.astype(dtype, *arguments, **keywords))

    def tolist(self) -> Any:  # type: ignore[override]
        return _as_text(self).tolist() if self.dtype.kind == "S" else native(super().tolist())

    def fill(self, value: Any) -> None:
        super().fill(all_as_bytes(value))
