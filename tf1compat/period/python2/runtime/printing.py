"""The print statement."""

import contextlib
import io
import logging
import sys
from typing import Any

from tf1compat.period import callers
from tf1compat.period.python2.runtime.showing import modulo, printed
from tf1compat.period.python2.runtime.strings import as_bytes

__all__ = ["print_statement", "print_to"]


def _set_space_owed(file: Any, owed: bool) -> None:
    with contextlib.suppress(AttributeError):
        file.softspace = owed


def _write(file: Any, text: str) -> None:
    try:
        file.write(text)
    except TypeError:
        file.write(as_bytes(text))


def print_to(file: Any, *values: Any, ends_line: bool = True) -> None:
    file = sys.stdout if file is None else file
    owed = getattr(file, "softspace", False)
    for value in values:
        text = printed(value)
        if owed:
            _write(file, " ")
        _write(file, text)
        owed = not (isinstance(value, (str, bytes)) and text[-1:].isspace() and text[-1] != " ")
    if ends_line:
        _write(file, "\n")
    _set_space_owed(file, owed and not ends_line)


def print_statement(*values: Any, ends_line: bool = True) -> None:
    print_to(None, *values, ends_line=ends_line)


def print(*values: Any, sep: str | None = None, end: str | None = None, file: Any = None, flush: bool = False) -> None:
    file = sys.stdout if file is None else file
    for index, value in enumerate(values):
        if index:
            _write(file, " " if sep is None else sep)
        _write(file, printed(value))
    _write(file, "\n" if end is None else end)
    if flush:
        file.flush()


class _LogRecord(logging.LogRecord):
    def getMessage(self) -> str:
        if not callers.is_old_file(self.pathname) or callers.is_installed_old_file(self.pathname):
            return super().getMessage()
        return modulo(printed(self.msg), self.args) if self.args else printed(self.msg)


def prepare_streams() -> None:
    """The standard streams held bytes, and a log showed values as `print` did."""
    logging.setLogRecordFactory(_LogRecord)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):  # It has been read from.
            sys.stdin.reconfigure(encoding="ascii", errors="surrogateescape", newline="\n")


def end_streams() -> None:
    """Python 2 ended an open line as it exited, and asked no stream for a `flush`."""
    if getattr(sys.stdout, "softspace", False) and not getattr(sys.stdout, "closed", False):
        print_statement()
    for name in "stdout", "stderr":
        if not hasattr(getattr(sys, name), "flush"):
            setattr(sys, name, getattr(sys, f"__{name}__"))
