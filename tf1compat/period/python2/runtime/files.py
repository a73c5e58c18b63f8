"""Python 2's file, which read and wrote a `str` in any mode."""

import builtins
import codecs
import io
import itertools
import re
from collections.abc import Iterator
from typing import Any

from tf1compat.period.python2.runtime.strings import Unicode, as_bytes, as_str, as_unicode, from_bytes

_py2_futures_ = ""  # Python 2 code calls these directly.
_ASCII, _ESCAPE = itertools.repeat("ascii"), itertools.repeat("surrogateescape")
_LINE_END = re.compile(rb"\r\n?")


def _looks_binary(start: bytes) -> bool:
    try:
        return "\0" in codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return True


class File:
    """Wraps a binary stream. A modern library that is given one reads bytes or text, as the mode and content say."""

    softspace = False
    encoding = None
    _flushes = False

    def __init__(self, name: Any, mode: str = "r", buffering: int = -1, **text_options: Any) -> None:
        if text_options:
            raise TypeError(f"Python 2's open() has no argument {next(iter(text_options))!r}; use io.open")
        plain_mode = "".join(letter for letter in mode if letter in "rwax+") or "r"
        self.raw: Any = builtins.open(name, plain_mode[0] + "+" * ("+" in mode) + "b")
        self.mode, self._flushes = mode, buffering in (0, 1)
        if "U" in mode:
            with self.raw as raw:
                self.raw = io.BufferedReader(io.BytesIO(_LINE_END.sub(b"\n", raw.read())))
            self.name = name

    @classmethod
    def around(cls, raw: Any, mode: str) -> "File":
        file = cls.__new__(cls)
        file.raw, file.mode = raw, mode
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

    def _holds_bytes(self, data: bytes) -> bool:
        if "_is_binary" not in vars(self):
            start = data[:1024] + (self.raw.peek(1024)[:1024] if hasattr(self.raw, "peek") else b"")
            self._is_binary = "b" in self.mode or _looks_binary(start)
        return self._is_binary

    def _kind(self, text: str) -> str:
        return text

    def _for_modern_code(self, data: bytes) -> Any:
        return data if self._holds_bytes(data) else data.decode("utf-8", "surrogateescape")

    def read(self, size: int = -1) -> Any:
        return self._for_modern_code(self.raw.read(size))

    def readline(self, size: int = -1) -> Any:
        return self._for_modern_code(self.raw.readline(size))

    def read_str(self, size: int = -1) -> str:
        """Python 2 code gets this for `read`, and the next for `readline`."""
        return self._kind(from_bytes(self.raw.read(size)))

    def read_line_str(self, size: int = -1) -> str:
        return self._kind(from_bytes(self.raw.readline(size)))

    def readlines(self, hint: int = -1) -> list[str]:
        return list(map(bytes.decode, self.raw.readlines(hint), _ASCII, _ESCAPE))

    def __iter__(self) -> Iterator[str]:
        return map(bytes.decode, self.raw, _ASCII, _ESCAPE)

    def __next__(self) -> str:
        return from_bytes(next(self.raw))

    def write(self, data: Any) -> Any:
        self.softspace = False
        count = self.raw.write(as_bytes(as_str(data) if type(data) is Unicode else data))
        if self._flushes:
            self.raw.flush()
        return count

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)


class BytesIO(File):
    """cStringIO's."""

    def __init__(self, buf: Any = "") -> None:
        self.raw, self.mode = io.BytesIO(as_bytes(as_str(buf))), "r+"

    def _holds_bytes(self, data: bytes) -> bool:
        return _looks_binary(self.raw.getbuffer()[:1024].tobytes())

    def getvalue(self) -> str:
        return from_bytes(self.raw.getvalue())

    def truncate(self, size: int | None = None) -> None:
        self.raw.seek(min(self.raw.tell(), self.raw.truncate(size)))

    def reset(self) -> None:
        self.raw.seek(0)


class StringIO(BytesIO):
    """It gave `unicode` once it had been given any."""

    _is_unicode = False

    def __init__(self, buf: Any = "") -> None:
        super().__init__()
        self.write(buf)
        self.reset()

    def write(self, data: Any) -> Any:
        self._is_unicode |= type(data) is Unicode
        return super().write(as_bytes(data))

    def _kind(self, text: str) -> str:
        return Unicode(as_bytes(text).decode()) if self._is_unicode else text

    def getvalue(self) -> str:
        return self._kind(super().getvalue())

    def readlines(self, hint: int = -1) -> list[str]:
        return list(map(self._kind, super().readlines(hint)))

    def __iter__(self) -> Iterator[str]:
        return map(self._kind, super().__iter__())

    def __next__(self) -> str:
        return self._kind(super().__next__())

    @property
    def len(self) -> int:
        return self.raw.getbuffer().nbytes


class TextFile:
    """Wraps a stream of `io` or `codecs` that decodes, and so gave `unicode`."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_stream"), name)

    def __enter__(self) -> "TextFile":
        return self

    def __exit__(self, *error: Any) -> None:
        self._stream.close()

    def read(self, *size: int) -> str:
        return Unicode(self._stream.read(*size))

    def readline(self, *size: int) -> str:
        return Unicode(self._stream.readline(*size))

    def readlines(self, *hint: int) -> list[str]:
        return list(map(Unicode, self._stream.readlines(*hint)))

    def __iter__(self) -> Iterator[str]:
        return map(Unicode, self._stream)

    def __next__(self) -> str:
        return Unicode(next(self._stream))

    def write(self, text: str) -> Any:
        return self._stream.write(as_unicode(text))

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)


class _BytesOfText:
    """A stream of text, such as `sys.stdout`, for what writes or reads bytes."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        if name in ("peek", "readinto"):
            raise AttributeError(name)
        return getattr(self._stream, name)

    def write(self, data: bytes) -> Any:
        return self._stream.write(from_bytes(data))

    def read(self, *size: int) -> bytes:
        return as_bytes(self._stream.read(*size))

    def readline(self, *size: int) -> bytes:
        return as_bytes(self._stream.readline(*size))


def binary(file: Any) -> Any:
    """The stream of bytes behind a file. Anything else, such as a path, comes back as it is."""
    if isinstance(file, File):
        return file.raw
    is_binary = isinstance(file, io.BufferedIOBase | io.RawIOBase)
    return file if is_binary or not (hasattr(file, "read") or hasattr(file, "write")) else _BytesOfText(file)
