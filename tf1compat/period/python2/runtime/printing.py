"""The print statement."""

import contextlib
import sys
from typing import Any

from tf1compat.period.python2.runtime.strings import make_str

__all__ = ["print_statement", "print_to"]


def _set_space_owed(file: Any, owed: bool) -> None:
    with contextlib.suppress(AttributeError):
        file.softspace = owed


def _write(file: Any, text: str) -> None:
    try:
        file.write(text)
    except UnicodeEncodeError:
        file.flush()
        file.buffer.write(text.encode("utf-8", "surrogateescape"))
    except TypeError:
        file.write(text.encode("utf-8", "surrogateescape"))


def print_to(file: Any, *values: Any, ends_line: bool = True) -> None:
    file = sys.stdout if file is None else file
    owed = getattr(file, "softspace", False)
    for value in values:
        text = make_str(value)
        _write(file, " " + text if owed else text)
        owed = not (isinstance(value, (str, bytes)) and text[-1:].isspace() and text[-1] != " ")
    if ends_line:
        _write(file, "\n")
    _set_space_owed(file, owed and not ends_line)


def print_statement(*values: Any, ends_line: bool = True) -> None:
    print_to(None, *values, ends_line=ends_line)


def print(*values: Any, sep: str | None = None, end: str | None = None, file: Any = None, flush: bool = False) -> None:
    file = sys.stdout if file is None else file
    _write(file, (" " if sep is None else sep).join(map(make_str, values)) + ("\n" if end is None else end))
    if flush:
        file.flush()


def end_open_line() -> None:
    """Python 2 did this as it exited."""
    if getattr(sys.stdout, "softspace", False) and not sys.stdout.closed:
        print_statement()
