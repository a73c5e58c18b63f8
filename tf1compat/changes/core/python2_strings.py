"""Where Python 2 code passed TensorFlow a `str` for bytes, or took its bytes for a `str`."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend import graph_habits
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import change, provides
from tf1compat.period.python2.runtime.strings import Bytes, all_as_bytes, as_bytes, native, plain

change()(lambda: graph_habits.convert_constants(plain))


def tolerant_value(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind == "O" and value.flags.writeable:
        value.flat = [tolerant_value(item) for item in value.flat]  # type: ignore[assignment, misc]
    return Bytes(value) if type(value) is bytes else value


class _MakesBytesLists(type):
    def __call__(cls, value: Any = None) -> Any:
        return current.train.BytesList(value=None if value is None else all_as_bytes(value))

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, current.train.BytesList)

    def __getattr__(cls, name: str) -> Any:
        return getattr(current.train.BytesList, name)


@provides("train.BytesList", own_signature=True)
class BytesList(metaclass=_MakesBytesLists):
    """Protobuf's classes cannot be subclassed."""


provides("compat.as_bytes")(lambda bytes_or_text, encoding="utf-8": Bytes(_encoded(bytes_or_text, encoding)))


def _encoded(value: Any, encoding: str) -> bytes:
    return current.compat.as_bytes(as_bytes(value) if encoding == "utf-8" else value, encoding)


_py_func = tf.py_func


@provides("py_func")
def py_func(func: Any, inp: Any, Tout: Any, stateful: bool = True, name: str | None = None) -> Any:
    return _py_func(lambda *values: plain(func(*map(tolerant_value, values))), inp, Tout, stateful, name)


for _name in "GFile", "FastGFile":

    class _File(getattr(current.gfile, _name)):  # type: ignore[misc]
        def __init__(self, name: Any, mode: str = "r") -> None:
            super().__init__(name, mode)

        def _prepare_value(self, value: bytes) -> Any:
            return Bytes(value) if self._binary_mode else native(value)

        def write(self, file_content: Any) -> None:
            super().write(as_bytes(file_content))

    _File.__name__ = _File.__qualname__ = _name
    provides(f"gfile.{_name}")(_File)
