"""Parts of Python 2's standard library that took arguments which today's refuse."""

import argparse
import contextlib
import io
import queue
import struct
import subprocess
import sys
import types
from collections.abc import Iterator
from typing import Any

from tf1compat.period.python2.runtime import files
from tf1compat.period.python2.runtime.border import native
from tf1compat.period.python2.runtime.strings import as_bytes, from_bytes

_py2_futures_ = ""  # Python 2 code calls these directly.


def pack(format: str, *values: Any) -> str:
    """A float that stood for an integer was cut."""
    try:
        return from_bytes(struct.pack(format, *map(as_bytes, values)))
    except struct.error:
        blanks = struct.unpack(format, bytes(struct.calcsize(format)))
        if len(blanks) != len(values):
            raise
    cut = [int(one) if type(blank) is int and hasattr(one, "__float__") else one for one, blank in zip(values, blanks)]
    return from_bytes(struct.pack(format, *map(as_bytes, cut)))


def unpack(format: str, data: Any) -> tuple[Any, ...]:
    values = struct.unpack(format, as_bytes(data))
    return tuple(map(native, values)) if "s" in format or "c" in format or "p" in format else values


class Struct(struct.Struct):
    def pack(self, *values: Any) -> Any:
        return pack(self.format, *values)

    def unpack(self, data: Any) -> tuple[Any, ...]:
        return unpack(self.format, data)


class Popen(subprocess.Popen[Any]):
    """Its pipes had no buffer, so a program could write a request and wait for the answer with no `flush`."""

    def __init__(self, args: Any, bufsize: int = 0, *arguments: Any, **keywords: Any) -> None:
        super().__init__(args, bufsize, *arguments, **keywords)
        # Today's unbuffered `read` may stop short.
        self.stdout, self.stderr = (
            io.BufferedReader(pipe) if isinstance(pipe, io.FileIO) else pipe for pipe in (self.stdout, self.stderr)
        )

    def communicate(self, input: Any = None, timeout: float | None = None) -> Any:
        return native(super().communicate(input if self.universal_newlines else as_bytes(input), timeout))


class Queue(queue.Queue[Any]):
    def __init__(self, maxsize: int | None = 0) -> None:
        """None was less than any number, and so meant no limit."""
        super().__init__(maxsize or 0)


class ArgumentParser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, version: str | None = None, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        if version is not None:
            self.add_argument("-v", "--version", action="version", version=version)


class FileType(argparse.FileType):
    def __call__(self, string: str) -> Any:
        if string == "-":
            return sys.stdin if "r" in self._mode else sys.stdout
        try:
            return files.File(string, self._mode, self._bufsize)
        except OSError as error:
            raise argparse.ArgumentTypeError(f"can't open '{string}': {error}") from None


class _AnyMethod(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, types.MethodType)


class MethodType(metaclass=_AnyMethod):
    def __new__(cls, function: Any, instance: Any, owner: Any = None) -> Any:
        """With no instance, the method was unbound, as a plain function is today."""
        return function if instance is None else types.MethodType(function, instance)


@contextlib.contextmanager
def nested(*managers: Any) -> Iterator[list[Any]]:
    with contextlib.ExitStack() as stack:
        yield list(map(stack.enter_context, managers))
