"""The standard library's files and buffers, which took and gave Python 2's strings."""

import codecs
import csv
import importlib
import io
from collections.abc import Callable
from typing import Any

from tf1compat.period.python2.runtime import files, showing
from tf1compat.period.python2.runtime.border import ordered
from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, as_str, marked

_py2_futures_ = ""  # Python 2 code calls these directly.


def fdopen(fd: int, mode: str = "r", bufsize: int = -1) -> files.File:
    return files.File(fd, mode, bufsize)


def _compressed(module: str, name: str) -> Callable[..., Any]:
    def open_file(filename: Any = None, mode: str | None = None, *arguments: Any, **keywords: Any) -> Any:
        if "fileobj" in keywords:
            keywords["fileobj"] = files.binary(keywords["fileobj"])
        mode = mode.replace("t", "").replace("U", "") if mode else None if "fileobj" in keywords else "r"
        opener = getattr(importlib.import_module(module), name)
        return files.File.around(opener(filename, mode, *arguments, **keywords), "b")

    return open_file


gzip_open, bz2_open = _compressed("gzip", "GzipFile"), _compressed("bz2", "BZ2File")


def io_open(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
    stream = open(file, mode.replace("U", "") or "r", *arguments, **keywords)
    return files.File.around(stream, mode) if "b" in mode else files.TextFile(stream)


def codecs_open(
    filename: Any, mode: str = "rb", encoding: str | None = None, errors: str = "strict", buffering: int = 1
) -> Any:
    if encoding is None:
        return files.File(filename, mode)
    return files.TextFile(codecs.open(filename, mode.replace("U", "").replace("t", "") or "r", encoding, errors))


def getreader(encoding: str) -> Callable[..., Any]:
    return lambda stream, errors="strict": files.TextFile(codecs.getreader(encoding)(files.binary(stream), errors))


def getwriter(encoding: str) -> Callable[..., Any]:
    return lambda stream, errors="strict": files.TextFile(codecs.getwriter(encoding)(files.binary(stream), errors))


class BytesIO(io.BytesIO):
    def __init__(self, initial_bytes: Any = b"") -> None:
        if type(initial_bytes) is Unicode:
            raise TypeError("'unicode' does not have the buffer interface")
        super().__init__(as_bytes(initial_bytes))


class StringIO(io.StringIO):
    def getvalue(self) -> str:
        return marked(super().getvalue())

    def read(self, size: int | None = -1) -> str:
        return marked(super().read(size))

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return marked(super().readline(size))


class _Rows:
    """A writer of CSV, which showed each value as `str` did, but a float in full."""

    def __init__(self, writer: Any) -> None:
        self._writer, self.dialect = writer, writer.dialect

    def writerow(self, row: Any) -> Any:
        is_kept = (int, float, type(None))
        return self._writer.writerow(
            [one if isinstance(one, is_kept) else showing.make_str(one) for one in ordered(row)]
        )

    def writerows(self, rows: Any) -> None:
        for row in rows:
            self.writerow(row)


def csv_writer(file: Any, *arguments: Any, **options: Any) -> _Rows:
    is_binary = isinstance(file, io.BufferedIOBase)
    return _Rows(csv.writer(files.File.around(file, "b") if is_binary else file, *arguments, **options))


def csv_reader(lines: Any, *arguments: Any, **options: Any) -> Any:
    return csv.reader(lines if isinstance(lines, files.File) else map(as_str, lines), *arguments, **options)
