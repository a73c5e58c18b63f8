"""h5py 2: a default mode that can write, `.value`, and strings that come back as the type that was stored."""

import os
from collections.abc import Callable
from typing import Any

import h5py
import numpy as np


def _each_string(value: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, np.ndarray):
        value.flat[:] = [convert(item) for item in value.flat]
        return value
    return convert(value) if isinstance(value, (str, bytes)) else value


def _read(value: Any, dtype: Any, python2: bool) -> Any:
    """Today a dataset gives bytes and an attribute gives text, whichever was stored."""
    text = h5py.check_string_dtype(dtype) if dtype.kind == "O" else None
    if text is not None:
        value = _each_string(value, _as_bytes)
        value = _each_string(value, bytes.decode) if text.encoding == "utf-8" else value
    if not python2:
        return value
    from tf1compat.period.python2.runtime import border, strings

    if text is not None:
        return _each_string(value, strings.Unicode if text.encoding == "utf-8" else strings.from_bytes)
    return border.native(value)


def _as_bytes(text: Any) -> bytes:
    return text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")


def _written(value: Any, dtype: Any, python2: bool) -> Any:
    """A list of Python 2's strings became an array of fixed width."""
    if not python2:
        return value
    from tf1compat.period.python2.runtime import string_arrays, strings

    if isinstance(value, str):
        return str.__str__(value) if strings.is_unicode(value) else _as_bytes(value)
    if isinstance(value, list | tuple) and dtype is None:
        value = np.asarray(value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "O" and value.size and isinstance(value.flat[0], str):
        return _each_string(value.copy(), _as_bytes)
    return string_arrays.as_stored(value)


class _Old:
    _python2 = False

    def _adopt(self, item: Any) -> Any:
        """What comes out of an old file is old too."""
        if type(item) in _OLD_CLASSES:
            item.__class__, item._python2 = _OLD_CLASSES[type(item)], self._python2
        return item


class _Attributes(h5py.AttributeManager, _Old):
    def __getitem__(self, name: Any) -> Any:
        return _read(super().__getitem__(name), self.get_id(name).dtype, self._python2)

    def create(self, name: Any, data: Any, shape: Any = None, dtype: Any = None) -> None:
        super().create(name, _written(data, dtype, self._python2), shape, dtype)


class _WithAttributes(_Old):
    @property
    def attrs(self) -> Any:
        return self._adopt(super().attrs)  # type: ignore[misc]


class _Dataset(_WithAttributes, h5py.Dataset):
    def __getitem__(self, index: Any, new_dtype: Any = None) -> Any:
        return _read(super().__getitem__(index, new_dtype), self.dtype, self._python2)

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, _written(value, self.dtype, self._python2) if self.dtype.kind in "OS" else value)


class _WithItems(_WithAttributes):
    def __getitem__(self, name: Any) -> Any:
        return self._adopt(super().__getitem__(name))  # type: ignore[misc]

    def create_group(self, *arguments: Any, **keywords: Any) -> Any:
        return self._adopt(super().create_group(*arguments, **keywords))  # type: ignore[misc]

    def create_dataset(self, name: Any, shape: Any = None, dtype: Any = None, data: Any = None, **options: Any) -> Any:
        return self._adopt(super().create_dataset(name, shape, dtype, _written(data, dtype, self._python2), **options))  # type: ignore[misc]


class _Group(_WithItems, h5py.Group):
    pass


class _AnyFile(type(h5py.File)):  # type: ignore[misc]
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, h5py.File) if cls in (File, Python2File) else super().__instancecheck__(value)


class File(_WithItems, h5py.File, metaclass=_AnyFile):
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


class Python2File(File):
    _python2 = True


def python2_special_dtype(**keywords: Any) -> Any:
    if isinstance(keywords.get("vlen"), type) and issubclass(keywords["vlen"], str):
        return h5py.string_dtype("ascii" if keywords["vlen"] is str else "utf-8")
    return h5py.special_dtype(**keywords)


_OLD_CLASSES = {h5py.AttributeManager: _Attributes, h5py.Dataset: _Dataset, h5py.Group: _Group}
value = property(lambda dataset: _Old()._adopt(dataset)[()])
