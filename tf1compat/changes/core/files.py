"""The files of tf.gfile, which decoded nothing in Python 2, and only their lines before 1.1."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before, options
from tf1compat.backend.internals import file_io
from tf1compat.changes.registry import provides
from tf1compat.period.python2.runtime import strings

_FILE_IO = "python.lib.io.file_io"


def _of_python2(stock: Any) -> type:
    class File(stock):
        def _prepare_value(self, value: bytes) -> Any:
            return value if self._binary_mode else strings.from_bytes(value)

        def __next__(self) -> str:
            return strings.as_str(super().__next__())

    return File


def _reading_bytes(stock: Any) -> type:
    class File(stock):
        def _prepare_value(self, value: bytes) -> bytes:
            return value

        def readline(self) -> str:
            return super().readline().decode()

    return File


if options().python2 or before("1.1"):
    _adapted = _of_python2 if options().python2 else _reading_bytes
    _CLASSES = {
        "gfile.GFile": tf.gfile.GFile,
        "gfile.FastGFile": tf.gfile.FastGFile,
        f"{_FILE_IO}.FileIO": file_io.FileIO,
    }
    for _name, _stock in _CLASSES.items():
        provides(_name)(type(_stock.__name__, (_adapted(_stock),), {}))

    @provides(f"{_FILE_IO}.{{}}")
    def read_file_to_string(filename: Any, binary_mode: bool = False) -> Any:
        contents = file_io.read_file_to_string(filename, binary_mode=True)
        return strings.from_bytes(contents) if options().python2 else contents
