"""Python 2's file, which took text and bytes in any mode."""

import builtins
import codecs
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

from tf1compat.period.callers import is_old_caller
from tf1compat.period.python2.runtime.strings import Bytes, as_bytes, as_text, native


def _looks_binary(start: bytes) -> bool:
    try:
        return "\0" in codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return True


class File:
    """Wraps a binary stream. Old code reads what passes for both; a modern library reads what the mode says."""

    softspace = False
    encoding = None

    def __init__(self, name: Any, mode: str = "r", buffering: int = -1, **text_options: Any) -> None:
        plain_mode = "".join(letter for letter in mode if letter in "rwax+") or "r"
        self._adopt(builtins.open(as_text(name), plain_mode[0] + "+" * ("+" in mode) + "b"), mode)
        self._flushes = buffering in (0, 1)
        if text_options:
            raise TypeError(f"Python 2's open() has no argument {next(iter(text_options))!r}; use io.open")

    def _adopt(self, raw: Any, mode: str) -> None:
        self.raw, self.mode, self._flushes = raw, mode, False

    @classmethod
    def around(cls, raw: Any, mode: str) -> "File":
        file = cls.__new__(cls)
        file._adopt(raw, mode)
        return file

    def __getattr__(self, name: str) -> Any:
        if name in ("raw", "peek", "read1"):
            raise AttributeError(name)
        return getattr(self.raw, name)

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()

    def close(self) -> None:
        self.raw.close()

    def _holds_bytes(self) -> bool:
        if "_is_binary" not in vars(self):
            self._is_binary = "b" in self.mode or _looks_binary(self._start())
        return self._is_binary

    def _start(self) -> bytes:
        return self.raw.peek(1024)[:1024] if hasattr(self.raw, "peek") else b""

    def _converter(self, whole_lines: bool) -> Callable[[bytes], Any]:
        is_binary = self._holds_bytes()
        convert: Callable[[bytes], Any] = bytes if is_binary else as_text
        if is_old_caller(sys._getframe(2), ("tf1compat.period",)):
            convert = Bytes if is_binary and not whole_lines else native
        return (
            (lambda data: convert(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))) if "U" in self.mode else convert
        )

    def read(self, size: int = -1) -> Any:
        return self._converter(False)(self.raw.read(size))

    def readline(self, size: int = -1) -> Any:
        return self._converter(True)(self.raw.readline(size))

    def readlines(self, hint: int = -1) -> list[Any]:
        return list(map(self._converter(True), self.raw.readlines(hint)))

    def __iter__(self) -> Iterator[Any]:
        return map(self._converter(True), self.raw)

    def __next__(self) -> Any:
        return self._converter(True)(next(self.raw))

    def write(self, data: Any) -> int:
        self.softspace = False
        count = self.raw.write(as_bytes(data))
        if self._flushes:
            self.raw.flush()
        return count

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)


class StringIO(File):
    def __init__(self, buf: Any = "") -> None:
        self._adopt(io.BytesIO(as_bytes(buf)), "r+")

    def _holds_bytes(self) -> bool:
        return _looks_binary(self.raw.getbuffer()[:1024].tobytes())

    def getvalue(self) -> Any:
        return native(self.raw.getvalue())

    def truncate(self, size: int | None = None) -> None:
        self.raw.seek(min(self.raw.tell(), self.raw.truncate(size)))

    def reset(self) -> None:
        self.raw.seek(0)


def binary(file: Any) -> Any:
    """The stream of bytes behind a file."""
    return file.raw if isinstance(file, File) else getattr(file, "buffer", file)
